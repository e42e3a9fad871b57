import { catalogue } from "./catalogue.js";
import { zh } from "./zh/secrets.js";

const en = {
  kinds: { password: "a password", "private-key": "a private key", token: "a key or token" },
  refused:
    "The text holds a secret ({kind}), and the memory is shared through git.\nSay where the secret is kept instead, or put a placeholder such as <token> in its place.",
} as const;

export const say = catalogue(en, zh);
