import { dirname, isAbsolute } from "node:path";
import which from "which";

/** Where a program is on the PATH, or on `path`. Never in the working folder, which may be a cloned repository. */
export const findProgram = (name: string, path?: string): string | undefined =>
  which
    .sync(name, { all: true, nothrow: true, path })
    ?.find((found) => isAbsolute(found) && (process.platform !== "win32" || dirname(found) !== process.cwd()));
