import { join } from "node:path";
import { MemoryError } from "../core/errors.js";
import { isJsonObject } from "../core/json.js";
import { SHORT_BLOCK_TOKENS } from "../core/limits.js";
import { CONFIG_FILE, labelOf, type Store } from "../core/store.js";
import { parseJson } from "../format/decode.js";
import { readStoreFile, readText } from "./files.js";
import { userFolder } from "./locate.js";

export interface Settings {
  /** Tokens for the full block. Without it, every entry is printed. */
  budget?: number;
  shortBudget: number;
  /** Whether the personal memory is injected and searched. */
  personal: boolean;
  recencyWeight: number;
  recencyHalfLifeDays: number;
  priorityWeight: number;
  /** Applies what hooks capture at once, without review. */
  autoApply: boolean;
  /** Runs `extract` in the background after this many replies; 0 never does. */
  extractEvery: number;
  extractWith?: string;
  extractModel?: string;
  embeddingsUrl?: string;
  embeddingsModel?: string;
  embeddingsKey?: string;
  embeddingsTimeoutMs: number;
  /** Of messages for people, such as `en` or `zh-CN`. */
  language?: string;
}

const DEFAULTS: Settings = {
  shortBudget: SHORT_BLOCK_TOKENS,
  personal: true,
  recencyWeight: 0.05,
  recencyHalfLifeDays: 30,
  priorityWeight: 0.05,
  autoApply: false,
  extractEvery: 0,
  embeddingsTimeoutMs: 10_000,
};

type Kind = [expected: string, accepts: (value: unknown) => boolean];
const SWITCH: Kind = ["true or false", (value) => typeof value === "boolean"];
const AMOUNT: Kind = ["a number from 0 up", (value) => typeof value === "number" && value >= 0];
const POSITIVE: Kind = ["a number above 0", (value) => typeof value === "number" && value > 0];
const TEXT: Kind = ["a string", (value) => typeof value === "string"];

/** A cloned repository is untrusted, so it may set only these. */
const PROJECT_SETTINGS = new Map<string, Kind>([
  ["budget", POSITIVE],
  ["shortBudget", POSITIVE],
  ["personal", SWITCH],
  ["recencyWeight", AMOUNT],
  ["recencyHalfLifeDays", POSITIVE],
  ["priorityWeight", AMOUNT],
]);
const USER_SETTINGS = new Map<string, Kind>([
  ...PROJECT_SETTINGS,
  ["language", TEXT],
  ["autoApply", SWITCH],
  ["extractEvery", AMOUNT],
  ["extractWith", TEXT],
  ["extractModel", TEXT],
  ["embeddingsUrl", TEXT],
  ["embeddingsModel", TEXT],
  ["embeddingsKey", TEXT],
  ["embeddingsTimeoutMs", POSITIVE],
]);

export const userConfigPath = (): string => join(userFolder("CONFIG"), CONFIG_FILE);

export interface ConfigFile {
  file: string;
  values: Partial<Settings>;
  /** Keys that are unknown, or not this file's to set. */
  ignored: string[];
}

function parseConfig(text: string | undefined, file: string, allowed: ReadonlyMap<string, Kind>): ConfigFile {
  const json = text?.trim() ? parseJson(text, file) : {};
  if (!isJsonObject(json)) {
    throw new MemoryError("bad-setting", "The settings must be one JSON object.", {
      hint: 'Write them as in {"budget": 800}.',
      file,
    });
  }
  const given = Object.entries(json).filter(([, value]) => value !== null);
  for (const [key, value] of given) {
    const [expected, accepts] = allowed.get(key) ?? [];
    if (accepts && !accepts(value))
      throw new MemoryError("bad-setting", `The setting "${key}" must be ${expected}.`, {
        hint: "Correct it, or take it out.",
        file,
      });
  }
  const ignored = given.map(([key]) => key).filter((key) => !allowed.has(key));
  return { file, values: Object.fromEntries(given.filter(([key]) => allowed.has(key))), ignored };
}

export const readUserConfig = (): ConfigFile =>
  parseConfig(readText(userConfigPath()), userConfigPath(), USER_SETTINGS);
export const readProjectConfig = (store: Store): ConfigFile =>
  parseConfig(readStoreFile(store, CONFIG_FILE), labelOf(store, CONFIG_FILE), PROJECT_SETTINGS);

export function readSettings(store: Store): Settings {
  const [user, project] = [readUserConfig().values, readProjectConfig(store).values];
  // Either may leave the personal memory out; a project cannot bring it back in.
  return { ...DEFAULTS, ...user, ...project, personal: user.personal !== false && project.personal !== false };
}
