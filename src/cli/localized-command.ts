import { type Argument, Command, type Help, InvalidArgumentError, Option } from "commander";
import { MemoryError } from "../core/errors.js";
import { help } from "../messages/cli-help.js";
import { LocalizedHelp } from "./help.js";

const { usage } = help;

/** How many letters must be added, dropped, changed or swapped to turn `a` into `b`. */
function countEdits(a: string, b: string): number {
  const rows: number[][] = [];
  const edits = (i: number, j: number): number => rows[i]?.[j] ?? Math.max(i, j) + 1;
  for (let i = 0; i < a.length; i++) {
    const row: number[] = [];
    rows.push(row);
    for (let j = 0; j < b.length; j++) {
      const swapped = a[i] === b[j - 1] && a[i - 1] === b[j] ? edits(i - 2, j - 2) + 1 : Infinity;
      row.push(
        Math.min(edits(i - 1, j) + 1, edits(i, j - 1) + 1, edits(i - 1, j - 1) + Number(a[i] !== b[j]), swapped),
      );
    }
  }
  return edits(a.length - 1, b.length - 1);
}

/** A line that offers the names closest to `word`, if any is close. The bounds are commander's. */
function suggest(word: string, known: readonly string[]): string {
  const dashes = word.startsWith("--") ? 2 : 0;
  const close = [...new Set(known)]
    .map((name) => ({ name, edits: countEdits(word.slice(dashes), name.slice(dashes)) }))
    .filter(({ name, edits }) => edits <= 3 && edits / (Math.max(word.length, name.length) - dashes) < 0.6);
  const fewest = Math.min(...close.map(({ edits }) => edits));
  const names = close.flatMap(({ name, edits }) => (edits === fewest ? name : [])).sort();
  if (names.length === 0) return "";
  return `\n${names.length > 1 ? usage.suggestions({ names }) : usage.suggestion({ names })}`;
}

/** Commander has no setting for the words of its errors, so this replaces the private methods that raise them. */
export class LocalizedCommand extends Command {
  declare _allowUnknownOption: boolean;
  declare _allowExcessArguments: boolean;

  override createCommand = (name?: string): Command => new LocalizedCommand(name);
  override createHelp = (): Help => new LocalizedHelp();

  missingArgument = (name: string): never => this.error(usage.missingArgument({ name }));
  optionMissingArgument = ({ flags }: Option): never => this.error(usage.missingValue({ flags }));
  _conflictingOption = ({ flags }: Option, other: Option): never =>
    this.error(usage.conflict({ flags, other: other.flags }));

  unknownCommand(): never {
    const [name = ""] = this.args;
    const known = this.commands.map((command) => command.name());
    this.error(usage.unknownCommand({ name }) + suggest(name, known));
  }

  unknownOption(name: string): void {
    if (this._allowUnknownOption) return;
    const options = [...this.createHelp().visibleOptions(this), ...(this.parent?.options ?? [])];
    const known = name.startsWith("--") ? options.flatMap(({ long }) => long ?? []) : [];
    this.error(usage.unknownOption({ name }) + suggest(name, known));
  }

  _excessArguments({ length: count }: string[]): void {
    if (this._allowExcessArguments) return;
    const values = { command: this.name(), expected: this.registeredArguments.length, count };
    this.error(this.parent ? usage.excessFor(values) : usage.excess(values));
  }

  /** A parser's refusal counts as wrong usage. */
  _callParseArg(target: Option | Argument, value: string, previous: unknown): unknown {
    try {
      const choices = target.argChoices;
      if (choices && !choices.includes(value)) throw new InvalidArgumentError(usage.choices({ choices }));
      return target.parseArg?.(value, previous);
    } catch (error) {
      if (!(error instanceof MemoryError || error instanceof InvalidArgumentError)) throw error;
      const hint = error instanceof MemoryError ? error.details.hint : error.message;
      if (target instanceof Option) this.error(usage.badValue({ flags: target.flags, value, hint }));
      this.error(usage.badArgument({ name: target.name(), value, hint }));
    }
  }
}
