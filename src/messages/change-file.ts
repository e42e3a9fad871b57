import { catalogue } from "./catalogue.js";
import { zh } from "./zh/change-file.js";

const en = {
  title: "Memory change {name}",
  padding: "this filler keeps git from seeing a renamed file",
} as const;

export const say = catalogue(en, zh);
