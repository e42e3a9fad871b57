import { readText, writeText } from "tinyclip";
import { errorCode, MemoryError } from "../core/errors.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/cli.js";

function findCause(error: Error): string | Message {
  const { DISPLAY, WAYLAND_DISPLAY, WSL_DISTRO_NAME } = process.env;
  if (process.platform === "linux" && !DISPLAY && !WAYLAND_DISPLAY && !WSL_DISTRO_NAME)
    return say.clipboard.noDisplay();
  return errorCode(error.cause) === "ENOENT" ? say.clipboard.noProgram() : error.message;
}

async function withClipboard<T>(action: () => Promise<T>, hint: Message): Promise<T> {
  // pbcopy and pbpaste take their encoding from the locale, and mangle Chinese under any other.
  if (process.platform === "darwin") process.env.LC_ALL = "en_US.UTF-8";
  return action().catch((error: Error) => {
    throw new MemoryError("no-clipboard", say.clipboard.unusable({ cause: findCause(error), hint }));
  });
}

export const copy = (text: string): Promise<void> =>
  withClipboard(() => writeText(text), say.clipboard.insteadOfCopy());
export const paste = (): Promise<string> => withClipboard(readText, say.clipboard.insteadOfPaste());
