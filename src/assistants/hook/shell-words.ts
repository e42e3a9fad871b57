// Splits a command line as a POSIX shell or PowerShell would, as far as finding its files needs. It runs after every
// command, so it uses no regular expression: each takes longer to compile than all of this does to run.

/** One program's run. */
export interface ShellCommand {
  words: string[];
  /** The files that it is given with `<`, and with `>` or `>>`. */
  inputs: string[];
  outputs: string[];
  /** It reads what the command before it prints. */
  isPiped: boolean;
}

/** Marks where a subshell begins and ends, since a `cd` holds only inside it. */
export type ShellPart = ShellCommand | "(" | ")";

const BLANKS = " \t\r";
const OPERATORS = ";&|\n()<>`";
/** Before any other character, a backslash is kept: it is then part of a Windows path. */
const ESCAPED = " \"'$`()[]&;|<>\\\n";
const ESCAPED_IN_QUOTES = '"$`\\';

function readWord(line: string, start: number): { word: string; end: number } {
  let [word, quote, at] = ["", "", start];
  for (; at < line.length; at++) {
    const character = line.charAt(at);
    if (character === "\\" && quote !== "'" && (quote ? ESCAPED_IN_QUOTES : ESCAPED).includes(line.charAt(at + 1))) {
      if (line[++at] !== "\n") word += line.charAt(at);
    } else if (character === quote) quote = "";
    else if (quote) word += character;
    else if (character === '"' || character === "'") quote = character;
    else if (BLANKS.includes(character) || OPERATORS.includes(character)) break;
    else word += character;
  }
  return { word, end: at };
}

function findLineEnd(text: string, start: number): number {
  const end = text.indexOf("\n", start);
  return end < 0 ? text.length : end;
}

/** Where the text goes on after the here-document that begins at `start`. */
function skipDocument(text: string, start: number, delimiter: string): number {
  for (let at = start; at < text.length; ) {
    const end = findLineEnd(text, at);
    if (text.slice(at, end).trim() === delimiter) return end + 1;
    at = end + 1;
  }
  return text.length;
}

export function splitCommands(line: string): ShellPart[] {
  const parts: ShellPart[] = [];
  const begin = (isPiped: boolean): ShellCommand => {
    const command = { words: [], inputs: [], outputs: [], isPiped };
    parts.push(command);
    return command;
  };
  let command = begin(false);
  let redirection = "";
  const delimiters: string[] = [];
  for (let at = 0; at < line.length; ) {
    const character = line.charAt(at);
    if (BLANKS.includes(character)) at++;
    else if (character === "#") at = findLineEnd(line, at);
    else if (character === "<" || character === ">" || (character === "&" && (redirection || line[at + 1] === ">"))) {
      redirection += character;
      at++;
    } else if (OPERATORS.includes(character)) {
      at++;
      if (character === "\n") for (const delimiter of delimiters.splice(0)) at = skipDocument(line, at, delimiter);
      if (character === "(" || character === ")") parts.push(character);
      command = begin(character === "|" && line[at] !== "|" && line[at - 2] !== "|");
      redirection = "";
    } else {
      const { word, end } = readWord(line, at);
      const isDescriptor = (word === "1" || word === "2") && line[end] === ">";
      if (redirection === "<<") delimiters.push(word.startsWith("-") ? word.slice(1) : word);
      else if (redirection === "<") command.inputs.push(word);
      else if (redirection.endsWith(">")) command.outputs.push(word);
      else if (!redirection && !isDescriptor && line.slice(at, end) !== "\\\n") command.words.push(word);
      redirection = "";
      at = end;
    }
  }
  return parts;
}
