import { readText, writeText } from "tinyclip";
import { MemoryError } from "../core/errors.js";

async function withClipboard<T>(action: () => Promise<T>, alternative: string): Promise<T> {
  // pbcopy and pbpaste take their encoding from the locale, and mangle Chinese under any other.
  if (process.platform === "darwin") process.env.LC_ALL = "en_US.UTF-8";
  try {
    return await action();
  } catch (error) {
    const { DISPLAY, WAYLAND_DISPLAY, WSL_DISTRO_NAME } = process.env;
    const isHeadless = process.platform === "linux" && !DISPLAY && !WAYLAND_DISPLAY && !WSL_DISTRO_NAME;
    const isMissing = (error as { cause?: { code?: string } }).cause?.code === "ENOENT";
    const cause = isHeadless
      ? "this session has no display"
      : isMissing
        ? "xsel, xclip or wl-clipboard is not installed"
        : (error as Error).message;
    throw new MemoryError("no-clipboard", `The clipboard cannot be used: ${cause}.`, { hint: alternative });
  }
}

export const copy = (text: string): Promise<void> =>
  withClipboard(() => writeText(text), "Leave out --copy, and pipe or select the output.");
export const paste = (): Promise<string> => withClipboard(readText, "Pipe the reply in, or name a file that holds it.");
