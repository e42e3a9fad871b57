import { asObject, type JsonObject } from "../../core/json.js";

/** Its record of trust in a hook is named by file, event and position. This is that name up to the position. */
export const buildTrustKeyPrefix = (file: string, event: string): string =>
  `${file}:${event.replace(/\B[A-Z]/g, "_$&").toLowerCase()}:`;

export const readTrust = (config: JsonObject): JsonObject => asObject(asObject(config.hooks).state);
