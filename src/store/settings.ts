import { MemoryError } from "../core/errors.js";
import { joinPath } from "../core/join-path.js";
import { isJsonObject } from "../core/json.js";
import { SHORT_BLOCK_TOKENS } from "../core/limits.js";
import { CONFIG_FILE, labelOf, type Store } from "../core/store.js";
import { parseJson } from "../format/decode.js";
import { say } from "../messages/store.js";
import { readStoreFile, readText } from "./files.js";
import { userFolder } from "./user-folders.js";

const DEFAULTS = {
  shortBudget: SHORT_BLOCK_TOKENS,
  personal: true,
  toolRecall: true,
  recencyWeight: 0.05,
  recencyHalfLifeDays: 30,
  priorityWeight: 0.05,
  autoApply: false,
  extractEvery: 0,
  embeddingsTimeoutMs: 10_000,
};

const ACCEPTS = {
  switch: (value: unknown) => typeof value === "boolean",
  amount: (value: unknown) => typeof value === "number" && value >= 0,
  positive: (value: unknown) => typeof value === "number" && value > 0,
  text: (value: unknown) => typeof value === "string",
};
type Kinds = Record<string, keyof typeof ACCEPTS>;
type Values = { switch: boolean; amount: number; positive: number; text: string };

/** A cloned repository is untrusted, so it may set only these. */
const PROJECT_SETTINGS = {
  /** Tokens for the full block. Without it, every entry is printed. */
  budget: "positive",
  shortBudget: "positive",
  /** Whether the personal memory is injected and searched. */
  personal: "switch",
  /** Whether the hook recalls after a file is read or edited, and after a command. */
  toolRecall: "switch",
  recencyWeight: "amount",
  recencyHalfLifeDays: "positive",
  priorityWeight: "amount",
} as const;
const USER_SETTINGS = {
  ...PROJECT_SETTINGS,
  /** Of messages for people, such as `en` or `zh-CN`. */
  language: "text",
  /** Applies what hooks capture at once, without review. */
  autoApply: "switch",
  /** Runs `extract` in the background after this many replies; 0 never does. */
  extractEvery: "amount",
  extractWith: "text",
  extractModel: "text",
  embeddingsUrl: "text",
  embeddingsModel: "text",
  embeddingsKey: "text",
  embeddingsTimeoutMs: "positive",
} as const;
/** A team must agree on these, so no user's file sets them. */
const TEAM_SETTINGS = {
  /** Writes go to change files. */
  pullRequests: "switch",
} as const;
type Table = typeof USER_SETTINGS & typeof TEAM_SETTINGS;
export type Settings = { [Key in keyof Table]?: Values[Table[Key]] } & typeof DEFAULTS;

export const userConfigPath = (): string => joinPath(userFolder("CONFIG"), CONFIG_FILE);

export interface ConfigFile {
  file: string;
  values: Partial<Settings>;
  /** Keys that are unknown, or not this file's to set. */
  ignored: string[];
}

function parseConfig(text: string | undefined, file: string, kinds: Kinds): ConfigFile {
  const json = text?.trim() ? parseJson(text, file) : {};
  if (!isJsonObject(json)) throw new MemoryError("bad-setting", say.badSettings(), { file });
  const config: ConfigFile = { file, values: {}, ignored: [] };
  for (const [key, value] of Object.entries(json).filter(([, value]) => value !== null)) {
    const kind = Object.hasOwn(kinds, key) && kinds[key];
    if (!kind) config.ignored.push(key);
    else if (ACCEPTS[kind](value)) Object.assign(config.values, { [key]: value });
    else throw new MemoryError("bad-setting", say.badSetting[kind]({ key }), { file });
  }
  return config;
}

export const readUserConfig = (): ConfigFile =>
  parseConfig(readText(userConfigPath()), userConfigPath(), USER_SETTINGS);
export const readProjectConfig = (store: Store): ConfigFile =>
  parseConfig(readStoreFile(store, CONFIG_FILE), labelOf(store, CONFIG_FILE), {
    ...PROJECT_SETTINGS,
    ...TEAM_SETTINGS,
  });

export function readSettings(store: Store): Settings {
  const [user, project] = [readUserConfig().values, readProjectConfig(store).values];
  // Either may switch these off; a project cannot switch them back on.
  const isOn = (key: "personal" | "toolRecall"): boolean => user[key] !== false && project[key] !== false;
  return { ...DEFAULTS, ...user, ...project, personal: isOn("personal"), toolRecall: isOn("toolRecall") };
}
