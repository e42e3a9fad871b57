import { fstatSync, statSync, writeSync } from "node:fs";
import { attempt, errorCode } from "../core/errors.js";
import { escapeCharacter, printable } from "../core/text.js";
import { localize, localizedJson, type Message } from "../messages/catalogue.js";

const [STDOUT, STDERR] = [1, 2];
/** Stands for ESC in our own colours until users' text has been stripped of the real one. */
const OWN_ESCAPE = `\uf8ff${Math.random().toString(36).slice(2)}`;

type Paint = (text: string | Message) => string;
const COLOURS = ["bold", "dim", "red", "green", "yellow", "cyan"] as const;

/** Colours text for a terminal, and leaves it alone otherwise. */
export const paint = Object.fromEntries(
  COLOURS.map((name) => [name, (text: string | Message) => localize(text)]),
) as Record<(typeof COLOURS)[number], Paint>;

// Touching process.stdout loads Node's streams, which takes as long as a whole command. Pipes and files don't need them.
export function isTerminal(descriptor: number): boolean {
  const stats = fstatSync(descriptor);
  if (!stats.isCharacterDevice() || stats.rdev === attempt(() => statSync("/dev/null").rdev)) return false;
  return process[(["stdin", "stdout", "stderr"] as const)[descriptor] ?? "stdout"].isTTY === true;
}

function wantsColour(descriptor: number): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  return !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== "0" : TERM !== "dumb" && isTerminal(descriptor));
}

export async function loadColours(): Promise<void> {
  if (!wantsColour(STDOUT)) return;
  const colours = (await import("picocolors")).default.createColors(true);
  for (const name of COLOURS)
    paint[name] = (text) =>
      colours[name]("\0")
        .replaceAll("\x1b", OWN_ESCAPE)
        .replace("\0", () => localize(text));
}

/** `text` as it may reach a terminal: with our colours, and no other control. */
export const forTerminal = (text: string, hasColour = true): string =>
  hasColour ? printable(text).replaceAll(OWN_ESCAPE, "\x1b") : printable(text.replaceAll(OWN_ESCAPE, "\x1b"));

function emit(descriptor: number, text: string): void {
  if (isTerminal(descriptor)) {
    (descriptor === STDOUT ? process.stdout : process.stderr).write(text);
    return;
  }
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(descriptor, bytes, written);
    } catch (error) {
      // The reader has what it wanted, as with `| head`.
      if (["EPIPE", "ECONNRESET", "EOF"].includes(errorCode(error) ?? "")) return;
      if (errorCode(error) !== "EAGAIN") throw error;
      pause();
    }
  }
}

/** Waits a moment for a non-blocking pipe. */
export const pause = (): unknown => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);

const asLines = (text: string): string => (text.endsWith("\n") ? text : `${text}\n`);

/** A result, to stdout. */
export const print = (text: string | Message): void => emit(STDOUT, asLines(forTerminal(localize(text))));

/** Anything else, to stderr. */
export function tell(message: string | Message): void {
  const text = localize(message);
  emit(STDERR, asLines(forTerminal(text, text.includes(OWN_ESCAPE) && wantsColour(STDERR))));
}

/** Counts up on one line of a terminal, and in about ten lines elsewhere. */
export function showProgress(done: number, total: number): void {
  const text = `Embedding entries: ${done} of ${total}`;
  const tenth = Math.floor((done / total) * 10);
  if (isTerminal(STDERR)) emit(STDERR, done < total ? `\r${text}` : "\r\x1b[K");
  else if (tenth !== lastTenth) tell(text);
  lastTenth = tenth;
}
let lastTenth = -1;

/** JSON leaves some controls raw, and terminals obey them. */
const emitJson = (json: string): void =>
  emit(STDOUT, `${json.replace(/[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, escapeCharacter)}\n`);

export const printJson = (value: unknown): void => emitJson(localizedJson(value));
/** For long lists of entries, in which looking for messages would double the time. */
export const printEntriesJson = (value: unknown): void => emitJson(JSON.stringify(value));
