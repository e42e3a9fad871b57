import { fstatSync, statSync, writeSync } from "node:fs";
import type { WriteStream } from "node:tty";
import { attempt, errorCode } from "../core/errors.js";
import { escapeCharacter, printable } from "../core/text.js";
import { localize, localizedJson, type Message } from "../messages/catalogue.js";
import { say } from "../messages/cli-progress.js";
import { pause } from "./read-all.js";

const [STDOUT, STDERR] = [1, 2];
/** Stands for ESC in our own colours until users' text has been stripped of the real one. */
const OWN_ESCAPE = `\uf8ff${Math.random().toString(36).slice(2)}`;

const COLOURS = ["bold", "dim", "red", "green", "yellow", "cyan"] as const;
type Painters = Record<(typeof COLOURS)[number], (text: string | Message) => string>;

/** Colours text for a terminal, and leaves it alone otherwise. */
export const paint = Object.fromEntries(COLOURS.map((name) => [name, (text) => localize(text)])) as Painters;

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
  for (const name of COLOURS) {
    const [open, close] = colours[name](" ").replaceAll("\x1b", OWN_ESCAPE).split(" ");
    paint[name] = (text) => `${open}${localize(text)}${close}`;
  }
}

function writeTo(target: number | WriteStream, text: string): void {
  if (typeof target !== "number") target.write(text);
  else if (isTerminal(target)) (target === STDOUT ? process.stdout : process.stderr).write(text);
  else writeToPipe(target, text);
}

function writeToPipe(descriptor: number, text: string): void {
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

/** Prints whole lines, with our colours and no other control. */
export function printTo(target: number | WriteStream, message: string | Message): void {
  let text = localize(message);
  if (target === STDERR && text.includes(OWN_ESCAPE) && !wantsColour(STDERR))
    text = text.replaceAll(OWN_ESCAPE, "\x1b");
  text = printable(text).replaceAll(OWN_ESCAPE, "\x1b");
  writeTo(target, text.endsWith("\n") ? text : `${text}\n`);
}

/** A result, to stdout. */
export const print = (message: string | Message): void => printTo(STDOUT, message);
/** Anything else, to stderr. */
export const tell = (message: string | Message): void => printTo(STDERR, message);

/** Counts up on one line of a terminal, and in about ten lines elsewhere. */
export function showProgress(done: number, total: number): void {
  const text = localize(say.embedding({ done, total }));
  const tenth = Math.floor((done / total) * 10);
  if (isTerminal(STDERR)) writeTo(STDERR, done < total ? `\r${text}` : "\r\x1b[K");
  else if (tenth !== lastTenth) tell(text);
  lastTenth = tenth;
}
let lastTenth = -1;

/** JSON leaves some controls raw, and terminals obey them. */
const writeJson = (json: string): void =>
  writeTo(STDOUT, `${json.replace(/[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, escapeCharacter)}\n`);

export const printJson = (value: unknown): void => writeJson(localizedJson(value));
/** For long lists of entries, in which looking for messages would double the time. */
export const printEntriesJson = (value: unknown): void => writeJson(JSON.stringify(value));
