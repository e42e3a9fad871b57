import { readFileSync } from "node:fs";
import { packagePath } from "../core/store.js";
import type { Language } from "../messages/language.js";

export const readTemplate = (language: Language, name: string): string =>
  readFileSync(packagePath("templates", language, name), "utf8");
