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
  /** Offers a list in which all of `choices` are ticked, and gives the keys of those that stay so. */
  chooseMany(question: Text, choices: Record<string, Text>): Promise<string[] | undefined>;
  editLine(question: Text, initial: string): Promise<string | undefined>;
}

const [INPUT, OUTPUT] = process.platform === "win32" ? ["\\\\.\\CONIN$", "\\\\.\\CONOUT$"] : ["/dev/tty", "/dev/tty"];

const toOptions = (choices: Record<string, Text>): { value: string; label: string }[] =>
  Object.entries(choices).map(([value, label]) => ({ value, label: localize(label) }));

function openTerminal(): Terminal {
  const [input, output] = [new ReadStream(openSync(INPUT, "r+")), new WriteStream(openSync(OUTPUT, "r+"))];
  // A pseudo-terminal may have no size, and prompts would then wrap after every letter.
  output.columns ||= 80;
  output.rows ||= 24;
  /** Clack ends a cancelled question with an answer struck through, which reads as given. These are its two lines. */
  const eraseAnswer = (): undefined => {
    output.moveCursor(0, -2);
    output.clearScreenDown();
  };
  return {
    input,
    output,
    show: (text) => printTo(output, text),
    async confirm(question, initialValue) {
      const { confirm, isCancel } = await import("@clack/prompts");
      const labels = { active: localize(say.yes()), inactive: localize(say.no()) };
      const answer = await confirm({ input, output, message: localize(question), initialValue, ...labels });
      return isCancel(answer) ? eraseAnswer() : answer;
    },
    async choose<Key extends string>(question: Text, choices: Record<Key, Text>, initial?: Key) {
      const { selectKey, isCancel } = await import("@clack/prompts");
      for (;;) {
        const answer = await selectKey({ input, output, message: localize(question), options: toOptions(choices) });
        if (isCancel(answer)) return eraseAnswer();
        // Enter alone ends the prompt without a choice.
        if (answer in choices) return answer as Key;
        if (initial) return initial;
      }
    },
    async chooseMany(question, choices) {
      const { multiselect, isCancel, MULTISELECT_INSTRUCTIONS } = await import("@clack/prompts");
      // Clack has no option for the words under the list.
      MULTISELECT_INSTRUCTIONS.splice(0, Infinity, localize(say.listKeys()));
      const list = { options: toOptions(choices), initialValues: Object.keys(choices), required: false };
      const answer = await multiselect({ input, output, message: localize(question), ...list });
      return isCancel(answer) ? undefined : answer;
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
