import { catalogue } from "./catalogue.js";
import { zh } from "./zh/check-marks.js";

const en = {
  moved: "{path} is now {to}",
  gone: "{path} no longer exists",
  nameGone: "{name} is no longer in the code, since commit {commit}",
  changed: "its code in {name} changed in commit {commit}",
  removed: "was removed, perhaps on another branch",
  replaced: "was replaced, perhaps on another branch",
} as const;

export const say = catalogue(en, zh);
