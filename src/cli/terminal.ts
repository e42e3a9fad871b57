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
  /** Waits for one of the keys of `choices`, without Enter, which picks `initial`. Nothing if they cancel. */
  choose<Key extends string>(
    question: string,
    choices: Record<Key, string>,
    initial?: NoInfer<Key>,
  ): Promise<Key | undefined>;
  /** Lets them edit one line. Nothing if they cancel. */
  editLine(question: string, initial: string): Promise<string | undefined>;
}

const [INPUT, OUTPUT] = process.platform === "win32" ? ["\\\\.\\CONIN$", "\\\\.\\CONOUT$"] : ["/dev/tty", "/dev/tty"];

function openStreams(): Pick<Terminal, "input" | "output"> | undefined {
  try {
    const [input, output] = [new ReadStream(openSync(INPUT, "r+")), new WriteStream(openSync(OUTPUT, "r+"))];
    // A pseudo-terminal may have no size, and prompts would then wrap after every letter.
    output.columns ||= 80;
    output.rows ||= 24;
    return { input, output };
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
      async choose<Key extends string>(message: string, choices: Record<Key, string>, initial?: Key) {
        const { selectKey, isCancel } = await import("@clack/prompts");
        const options = Object.entries<string>(choices).map(([value, label]) => ({ value, label }));
        for (;;) {
          const answer = await selectKey({ ...streams, message, options });
          if (isCancel(answer)) return undefined;
          // Enter alone ends the prompt without a choice.
          if (answer in choices) return answer as Key;
          if (initial) return initial;
        }
      },
      async editLine(message, initialValue) {
        const { text, isCancel } = await import("@clack/prompts");
        const answer = await text({ ...streams, message, initialValue });
        return isCancel(answer) ? undefined : answer;
      },
    });
  } finally {
    streams.input.destroy();
    streams.output.destroy();
  }
}
