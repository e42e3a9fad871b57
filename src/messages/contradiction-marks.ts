import { catalogue } from "./catalogue.js";
import { zh } from "./zh/contradiction-marks.js";

const en = {
  newer: "may contradict the newer [{id}]",
  older: "may contradict the older [{id}]",
  other: "may contradict [{id}]",
  rival: "rival version of [{id}], from another branch or a hand edit: keep the right one",
  unmatched: "updates an entry that was also edited by hand, so it may have a rival version: keep the right one",
} as const;

export const say = catalogue(en, zh);
