import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/secrets.js";

export type SecretKind = "password" | "private-key" | "token";

/** Where a secret is in a text. */
export interface Secret {
  kind: SecretKind;
  start: number;
  end: number;
}

export const describeSecret = (kind: SecretKind): Message => say.kinds[kind]();
