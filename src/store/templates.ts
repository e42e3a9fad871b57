import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Language } from "../memory/section.js";

/** A path in the installed package. Every chunk of the bundle is two folders down. */
export const packagePath = (...parts: string[]): string => join(import.meta.filename, "../../..", ...parts);

export const readTemplate = (language: Language, name: string): string =>
  readFileSync(packagePath("templates", language, name), "utf8");

export function localeLanguage(): Language {
  const { LC_ALL, LC_MESSAGES, LANG } = process.env;
  return /^zh/i.test(LC_ALL || LC_MESSAGES || LANG || Intl.DateTimeFormat().resolvedOptions().locale) ? "zh" : "en";
}
