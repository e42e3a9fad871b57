import { say } from "../messages/core.js";
import { MemoryError } from "./errors.js";
import { quote } from "./text.js";

export const DAY_MS = 86_400_000;
export const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);

const pad = (value: number): string => String(value).padStart(2, "0");

export const localDay = (time: Date): string =>
  `${time.getFullYear()}-${pad(time.getMonth() + 1)}-${pad(time.getDate())}`;
export const daysBefore = (day: string, days: number): string =>
  new Date(Date.parse(day) - days * DAY_MS).toISOString().slice(0, 10);

const YEAR_FIRST =
  /^(\d{4})(?:[-/.]|\s?年\s?)(\d\d?)(?:[-/.]|\s?月\s?)(\d\d?)(?:\s?[日号])?(?:[T ]\d\d?:\d\d[\d:.]*(?:Z|[+-][\d:]+)?)?$/;
const COMPACT = /^(20\d\d)(\d\d)(\d\d)$/;
const YEAR_LAST = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4})$/;
const MONTH_FIRST = /^([a-z]{3,9})\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4})$/i;
const DAY_FIRST = /^(\d\d?)(?:st|nd|rd|th)?[ -]([a-z]{3,9})[.,]?[ -](\d{4})$/i;

function day(
  year: string | undefined,
  month: string | number | undefined,
  date: string | undefined,
): string | undefined {
  const [y, m, d] = [Number(year), Number(month), Number(date)];
  const exists = m >= 1 && m <= 12 && d >= 1 && (d <= 28 || new Date(Date.UTC(y, m - 1, d)).getUTCDate() === d);
  return exists ? `${year}-${pad(m)}-${pad(d)}` : undefined;
}

const monthNumber = (name = ""): number => MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1;

/** The day that `text` spells, as YYYY-MM-DD. Nothing for 03/11/2026, which can be read two ways. */
export function readDate(text: string): string | undefined {
  let parts = YEAR_FIRST.exec(text) ?? COMPACT.exec(text);
  if (parts) return day(parts[1], parts[2], parts[3]);
  parts = MONTH_FIRST.exec(text);
  if (parts) return day(parts[3], monthNumber(parts[1]), parts[2]);
  parts = DAY_FIRST.exec(text);
  if (parts) return day(parts[3], monthNumber(parts[2]), parts[1]);
  parts = YEAR_LAST.exec(text);
  if (!parts) return undefined;
  const [european, american] = [day(parts[3], parts[2], parts[1]), day(parts[3], parts[1], parts[2])];
  return european && american && european !== american ? undefined : (european ?? american);
}

/** @throws {MemoryError} `bad-date` unless `text` spells exactly one day. */
export function parseDate(text: string): string {
  const date = readDate(text.trim());
  if (date) return date;
  throw new MemoryError("bad-date", say.badDate({ text: quote(text) }));
}

const UNIT_DAYS: Record<string, number> = { "": 1, d: 1, w: 7, m: 30, y: 365 };

/** A date, or an age such as `14d`, `2w`, `3m` or `1y`, as the day that it means. */
export function parseDateOrAge(text: string, today: string): string {
  const age = /^(\d{1,3})\s*(|d|days?|w|weeks?|m|months?|y|years?)$/i.exec(text.trim());
  if (age) return daysBefore(today, Number(age[1]) * (UNIT_DAYS[(age[2] ?? "").charAt(0).toLowerCase()] ?? 1));
  const date = readDate(text.trim());
  if (date) return date;
  throw new MemoryError("bad-date", say.badAge({ text: quote(text) }));
}
