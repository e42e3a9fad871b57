import { type Argument, type Command, Help, type Option } from "commander";
import { CJK_LETTERS } from "../core/text.js";
import { help } from "../messages/cli-help.js";
import { measureWidth } from "./columns.js";

/** Commander wraps only at white space, which Chinese lacks. This is white space of no width. */
const SOFT_BREAK = "\ufeff";
/** A line may end after a clause or before a bracket, and within a clause that might not fit any line. */
const BEFORE_BREAK = new RegExp(`[，。；：、）”]+|.(?=（)|[${CJK_LETTERS}]{16}(?=[${CJK_LETTERS}]{2})`, "g");

function describeValues({ description, argChoices, defaultValue }: Option | Argument): string {
  const choices = argChoices?.map((choice) => JSON.stringify(choice));
  const text = choices ? help.withChoices({ description, choices }) : description;
  if (defaultValue === undefined) return text;
  return help.withDefault({ description: text, value: JSON.stringify(defaultValue) });
}

const translatePlaceholder = (word: string): string =>
  help.placeholders[word as keyof typeof help.placeholders]?.() ?? word;

/** Commander's help, in the user's language. */
export class LocalizedHelp extends Help {
  override optionDescription = describeValues;
  override argumentDescription = describeValues;
  override subcommandTerm = (command: Command): string => command.name();
  override styleTitle = (title: string): string => help.titles[title as keyof typeof help.titles]?.() ?? title;
  override displayWidth = (text: string): number => measureWidth(text.replaceAll(SOFT_BREAK, ""));

  override styleOptionText = translatePlaceholder;
  override styleSubcommandText = translatePlaceholder;

  /** Commander puts a space after the title, which a full-width colon has built in. */
  override formatHelp(command: Command, helper: Help): string {
    return super.formatHelp(command, helper).replace(/^(\S+：) /, "$1");
  }

  override boxWrap(text: string, width: number): string {
    return super.boxWrap(text.replace(BEFORE_BREAK, `$&${SOFT_BREAK}`), width).replaceAll(SOFT_BREAK, "");
  }
}
