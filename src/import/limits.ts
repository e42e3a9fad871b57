/** An export holds the whole archive, so it may be far larger than other input. */
export const MAX_JSON_BYTES = 64 * 1024 * 1024;
