import { catalogue } from "./catalogue.js";
import { zh } from "./zh/cli-progress.js";

export const say = catalogue({ embedding: "Embedding entries: {done} of {total}" }, zh);
