import { openSync } from "node:fs";
import { ReadStream, WriteStream } from "node:tty";
import { attempt } from "../core/errors.js";
import { localize, type Message } from "../messages/catalogue.js";
import { say } from "../messages/cli.js";
import { printTo } from "./output.js";

type Text = string | Message;

/** The person at the keyboard, reached past stdin and stdout, which may be pipes. A cancelled question gives nothing. */
export interface Terminal {
  input: ReadStream;
  output: WriteStream;
  show(text: Text): void;
  confirm(question: Text, initial: boolean): Promise<boolean | undefined>;
  /** Waits for one of the keys of `choices`, without Enter, which picks `initial`. */
  choose<Key extends string>(
    question: Text,
    choices: Record<Key, Text>,
    initial?: NoInfer<Key>,
  ): Promise<Key | undefined>;
  editLine(question: Text, initial: string): Promise<string | undefined>;
}

const [INPUT, OUTPUT] = process.platform === "win32" ? ["\\\\.\\CONIN$", "\\\\.\\CONOUT$"] : ["/dev/tty", "/dev/tty"];

function openTerminal(): Terminal {
  const [input, output] = [new ReadStream(openSync(INPUT, "r+")), new WriteStream(openSync(OUTPUT, "r+"))];
  // A pseudo-terminal may have no size, and prompts would then wrap after every letter.
  output.columns ||= 80;
  output.rows ||= 24;
  return {
    input,
    output,
    show: (text) => printTo(output, text),
    async confirm(question, initialValue) {
      const { confirm, isCancel } = await import("@clack/prompts");
      const labels = { active: localize(say.yes()), inactive: localize(say.no()) };
      const answer = await confirm({ input, output, message: localize(question), initialValue, ...labels });
      return isCancel(answer) ? undefined : answer;
    },
    async choose<Key extends string>(question: Text, choices: Record<Key, Text>, initial?: Key) {
      const { selectKey, isCancel } = await import("@clack/prompts");
      const options = Object.entries<Text>(choices).map(([value, label]) => ({ value, label: localize(label) }));
      for (;;) {
        const answer = await selectKey({ input, output, message: localize(question), options });
        if (isCancel(answer)) return undefined;
        // Enter alone ends the prompt without a choice.
        if (answer in choices) return answer as Key;
        if (initial) return initial;
      }
    },
    async editLine(question, initialValue) {
      const { text, isCancel } = await import("@clack/prompts");
      const answer = await text({ input, output, message: localize(question), initialValue });
      return isCancel(answer) ? undefined : answer;
    },
  };
}

/** Runs `action` with the terminal, or with nothing where there is none, as in scripts and cron jobs. */
export async function withTerminal<T>(action: (terminal: Terminal | undefined) => Promise<T>): Promise<T> {
  const terminal = attempt(openTerminal);
  try {
    return await action(terminal);
  } finally {
    terminal?.input.destroy();
    terminal?.output.destroy();
  }
}
