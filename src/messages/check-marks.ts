import { catalogue } from "./catalogue.js";
import { zh } from "./zh/check-marks.js";

const en = {
  moved: "{path} is now {to}",
  gone: "{path} no longer exists",
} as const;

export const say = catalogue(en, zh);
