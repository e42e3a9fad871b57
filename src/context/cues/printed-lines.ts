// An output may hold an error's words without reporting that error: in source code, a diff, a commit's message or the
// name of a test that passed.
import { ERROR_LINE } from "./words.js";

/** From here on, a line that begins as a diff's does is source or a commit's message. */
const LISTING_START = /^(?:diff --git |@@ -\d|commit [\da-f]{40}\b)/;
/** What grep, `cat -n` and a compiler put before a line of source. A compiler's own message follows one space. */
const GUTTER =
  /^(?:[^\s:]+\.(?!log\b)[a-z]+(?:[:-]\d+[:-](?!\d| \S)|:(?=\t| {2}|[a-z#/*-]))| *>? *\d+(?:\t| *[|│]|[:-](?=\t| {2}))| +\|)/;
const COMMIT = /^[*|\\/ ]*[\da-f]{7,12} [^|]/;
const PASSED = /^\s*(?:[✓✔√] |ok \d|--- (?:PASS|SKIP)|=== RUN)|\bPASSED\b|\.\.\. ok\s*$/;
/** A comment, or Markdown such as the memory itself. */
const PROSE = /^\s*(?:\/\/|\/\*|#{1,2} |"""|[-*] .*`)|<!-- \d{4}-/;
const STATEMENT =
  /^\s*(?:\} *)?(?:throw|raise|return|assert|expect|if|elif|case|except|rescue|catch|const|let|var|import|from|class|def|func|echo|with)\b(?!:| [a-z]+ [a-z]+ [a-z])/;
/** Code that leads up to a string or a comment: a call or an assignment. */
const CODE_BEFORE =
  /(?:\b[a-z]\w*!?|\.[A-Z]\w*f|\.(?:New|Msg|Contains|Error|Fatal|Print\w*|Wrap)|\bnew \w+)\((?:[^()"'`]*, *)?[fr]?["'`][^"]*$| (?::?=|==+|=>) [fr]?["'`]|\s(?:\/\/|#) /;
/** A string alone on its line is a translation or an argument, unless it is the field of a printed error. */
const STRING_LINE =
  /^\s+(?!\s|["']?(?:\w*(?:message|msg)|error|detail|reason|code|type)["']?:)(?:["']?[\w.]+["']?: +)?[fr]?["'`].*["'`][,+);\s]*$/;
const NOT_A_REPORT = [GUTTER, COMMIT, PASSED, PROSE, STATEMENT, STRING_LINE];
/** A stack trace names whatever the failure passed through. */
const FRAME = /^(?:\S+ +\|)?\s+(?:at |File "|from \S+:\d|\S+\.go:\d+ \+)/;

/** An error's text goes on for this many lines after the one that reports it. */
const ERROR_LINES = 3;
/** With this share of statements among its lines, an output is source code. */
const SOURCE_SHARE = 0.08;
/** No more of a line is looked at, so that the patterns take little time on any. */
const MAX_LINE = 500;

/** Each test takes an offset into the output. */
export interface PrintedLines {
  /** Some line reports a failure. */
  hasError(): boolean;
  /** The words there are something that a program said. */
  isReport(offset: number): boolean;
  isFrame(offset: number): boolean;
  isInError(offset: number): boolean;
}

function once<T>(compute: () => T): () => T {
  let value: T | undefined;
  return () => {
    value ??= compute();
    return value;
  };
}

export function readPrintedLines(output: string): PrintedLines {
  const lines = output.split("\n");
  const starts = [0];
  const lineNumbers = new Int32Array(output.length);
  for (const [number, line] of lines.entries()) {
    starts.push((starts[number] as number) + line.length + 1);
    lineNumbers.fill(number, starts[number], starts[number + 1]);
  }
  const findLine = (offset: number): number => lineNumbers[offset] as number;
  const readLine = (number: number): string => (lines[number] as string).slice(0, MAX_LINE);

  // Each is found when first asked for: most matches are in one line, and V8 compiles a pattern again at its second use.
  const findListingStart = once(() => lines.findIndex((line) => LISTING_START.test(line)));
  const isSource = once(() => {
    const statements = lines.filter((line) => STATEMENT.test(line.slice(0, MAX_LINE))).length;
    return statements >= 3 && statements >= lines.length * SOURCE_SHARE;
  });
  function judgeLine(number: number): boolean {
    const line = readLine(number);
    if (/^[-+ @]/.test(line) && findListingStart() >= 0 && number >= findListingStart()) return false;
    // In a printed source file, even a comment or a docstring that reads as an error is indented.
    if (/^\s/.test(line) && isSource()) return false;
    return !NOT_A_REPORT.some((pattern) => pattern.test(line));
  }
  const reports: boolean[] = [];
  function isReportLine(number: number): boolean {
    reports[number] ??= judgeLine(number);
    return reports[number];
  }
  const findInErrors = once(() => {
    const inErrors = new Uint8Array(lines.length);
    for (let number = 0; number < lines.length; number++)
      if (ERROR_LINE.test(readLine(number)) && isReportLine(number)) inErrors.fill(1, number, number + 1 + ERROR_LINES);
    return inErrors;
  });

  return {
    hasError: () => findInErrors().includes(1),
    isReport(offset) {
      const number = findLine(offset);
      const before = output.slice(Math.max(starts[number] as number, offset - MAX_LINE), offset);
      return isReportLine(number) && !(/["'`#/]/.test(before) && CODE_BEFORE.test(before));
    },
    isFrame: (offset) => FRAME.test(readLine(findLine(offset))),
    isInError: (offset) => findInErrors()[findLine(offset)] === 1,
  };
}
