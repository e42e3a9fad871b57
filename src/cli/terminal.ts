import { openSync } from "node:fs";
import { ReadStream, WriteStream } from "node:tty";
import { forTerminal } from "./output.js";

/** The person at the keyboard, reached past stdin and stdout, which may be pipes. */
export interface Terminal {
  input: ReadStream;
  output: WriteStream;
  show(text: string): void;
  /** Nothing if they cancel. */
  confirm(question: string, initial: boolean): Promise<boolean | undefined>;
}

const [INPUT, OUTPUT] = process.platform === "win32" ? ["\\\\.\\CONIN$", "\\\\.\\CONOUT$"] : ["/dev/tty", "/dev/tty"];

function openStreams(): Pick<Terminal, "input" | "output"> | undefined {
  try {
    return { input: new ReadStream(openSync(INPUT, "r+")), output: new WriteStream(openSync(OUTPUT, "r+")) };
  } catch {
    return undefined;
  }
}

/** Runs `action` with the terminal, or with nothing where there is none, as in scripts and cron jobs. */
export async function withTerminal<T>(action: (terminal: Terminal | undefined) => Promise<T>): Promise<T> {
  const streams = openStreams();
  if (!streams) return action(undefined);
  try {
    return await action({
      ...streams,
      show: (text) => streams.output.write(`${forTerminal(text)}\n`),
      async confirm(message, initialValue) {
        const { confirm, isCancel } = await import("@clack/prompts");
        const answer = await confirm({ ...streams, message, initialValue });
        return isCancel(answer) ? undefined : answer;
      },
    });
  } finally {
    streams.input.destroy();
    streams.output.destroy();
  }
}
