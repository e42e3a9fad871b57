export const MAX_INPUT_BYTES = 2 * 1024 * 1024;
export const MAX_MEMORY_BYTES = 512 * 1024;
export const MAX_MEMORY_LINES = 5000;
/** Of any Markdown, not counting a flat list's: the parser slows down more than linearly. */
export const MAX_PARSED_LINES = 20_000;
export const MAX_NESTING = 16;

/** Past this many lines, a write moves entries to the archive… */
export const LINE_THRESHOLD = 200;
/** …until there is room for a while. */
export const COMFORTABLE_LINES = 180;
export const SHORT_BLOCK_TOKENS = 300;
/** Ours roll over long before this; it bounds a file from elsewhere. */
export const MAX_ARCHIVE_FILE_BYTES = 16 * 1024 * 1024;
