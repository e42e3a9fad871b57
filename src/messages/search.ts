import { catalogue } from "./catalogue.js";
import { zh } from "./zh/search.js";

const en = {
  failed: "Ranked by words alone: the embeddings endpoint failed ({reason}).",
  timedOut: "it timed out",
  badAnswer: "its answer is not one vector for each text",
  uneven: "its vectors differ in length",
} as const;

export const say = catalogue(en, zh);
