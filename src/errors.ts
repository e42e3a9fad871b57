export interface ErrorDetails {
  /** What the user can do next. */
  hint: string;
  file?: string;
  line?: number;
  /** A sentence to paste back to the model whose reply was refused. */
  forModel?: string;
}

/** A refusal: its message names the cause, and nothing was written. */
export class MemoryError extends Error {
  override readonly name = "MemoryError";
  readonly code: string;
  readonly details: ErrorDetails;

  constructor(code: string, message: string, details: ErrorDetails) {
    super(message);
    this.code = code;
    this.details = details;
  }

  /** The same refusal, placed by a caller that knows more. Details already set win. */
  at(details: Partial<ErrorDetails>): MemoryError {
    const own = Object.entries(this.details).filter(([, value]) => value !== undefined);
    return new MemoryError(this.code, this.message, {
      hint: this.details.hint,
      ...details,
      ...Object.fromEntries(own),
    });
  }
}

/** Runs `action`, adding `details` to a refusal that it throws. */
export function located<T>(details: Partial<ErrorDetails>, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw error instanceof MemoryError ? error.at(details) : error;
  }
}

/** The result of `action`, or nothing if it fails. */
export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

const NO_PERMISSION: [string, string] = ["Permission denied", "Give your user access to it, then try again."];
const NO_SPACE: [string, string] = ["The disk is full", "Free some space, then try again."];
const SYSTEM_ERRORS: Record<string, [cause: string, hint: string]> = {
  EACCES: NO_PERMISSION,
  EPERM: NO_PERMISSION,
  ENOSPC: NO_SPACE,
  EDQUOT: NO_SPACE,
  EFBIG: ["The system's limit on file size was reached", "Raise the limit (ulimit -f), then try again."],
  EROFS: ["The file system is read-only", "Work in a writable copy of the project."],
  ENOENT: ["No such file or folder", "Check the path."],
  EISDIR: ["Expected a file but found a folder", "Name a file, or move the folder away."],
  ENOTDIR: ["Expected a folder but found a file", "Check the path, or move the file away."],
  EEXIST: ["A file is in the way", "Move it away, then try again."],
};

/** Any failure as a refusal that every interface can show. */
export function toMemoryError(error: unknown): MemoryError {
  if (error instanceof MemoryError) return error;
  const known = SYSTEM_ERRORS[errorCode(error) ?? ""];
  if (known)
    return new MemoryError("system", `${known[0]}.`, { hint: known[1], file: (error as NodeJS.ErrnoException).path });
  return new MemoryError("unexpected", `Unexpected error: ${error instanceof Error ? error.message : String(error)}`, {
    hint: "Run again with CMEM_DEBUG=1 for the details, and report it.",
  });
}

/** The place, the cause and the next step, as lines of text. */
export function describeError(error: unknown): string {
  const { message, details } = toMemoryError(error);
  const { file, line, hint, forModel } = details;
  const place = file ? `${file}${line ? `:${line}` : ""}: ` : line ? `line ${line}: ` : "";
  return [place + message, hint, ...(forModel ? ["Paste this back to the model:", `  ${forModel}`] : [])].join("\n");
}

export const tooLarge = (limit: number, file?: string): MemoryError => {
  const size = limit < 1024 * 1024 ? `${limit / 1024} KB` : `${limit / 1024 / 1024} MB`;
  return new MemoryError("too-large", `The text is larger than the limit of ${size}.`, {
    hint: "Split it, or leave out what is not memory.",
    file,
  });
};
