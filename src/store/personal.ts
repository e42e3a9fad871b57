import { existsSync } from "node:fs";
import { explainError } from "../core/errors.js";
import { joinPath } from "../core/join-path.js";
import { MEMORY_FILE, type Store } from "../core/store.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/store.js";
import { personalStore } from "./locate.js";

/** The user's personal memory, if there is one and `store` is a project's. */
export function personalStoreFor(store: Store): Store | undefined {
  const personal = store.root ? personalStore() : undefined;
  return personal && existsSync(joinPath(personal.folder, MEMORY_FILE)) ? personal : undefined;
}

/** What `read` makes of the personal memory. A fault in it must not take a project's memory down too. */
export async function fromPersonal<T>(
  store: Store,
  read: (personal: Store) => Promise<T[]>,
): Promise<{ items: T[]; notices: Message[] }> {
  try {
    const personal = personalStoreFor(store);
    return { items: personal ? await read(personal) : [], notices: [] };
  } catch (error) {
    const { cause, hint } = explainError(error);
    return { items: [], notices: [say.personalLeftOut({ cause, hint })] };
  }
}
