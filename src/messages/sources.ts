import { catalogue } from "./catalogue.js";
import { zh } from "./zh/sources.js";

const en = {
  changed: "Changed since the import: {names}. Run `claude-mem import {paths}`.",
  gone: "{name} was imported and is gone. Retire its entries with `claude-mem remove --source {path}`, or keep them with `claude-mem import`.",
} as const;

export const say = catalogue(en, zh);
