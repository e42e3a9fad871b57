import { existsSync } from "node:fs";
import { join } from "node:path";
import { isMap, isNode, isScalar, type Pair, parseDocument, stringify } from "yaml";
import { explain, MemoryError } from "../core/errors.js";
import { asObject } from "../core/json.js";
import { lineEnding } from "../format/lines.js";
import { say } from "../messages/git-setup.js";
import { CHECK_COMMAND, HOOK } from "./pre-commit.js";

const KEYS = [HOOK, "commands", "claude-mem"];
const COMMAND = { run: CHECK_COMMAND };

const CONFIG_FILES = ["yml", "yaml", "json", "jsonc", "toml"].flatMap((extension) =>
  ["lefthook", ".lefthook", ".config/lefthook"].map((name) => `${name}.${extension}`),
);
export const findLefthookConfig = (top: string): string | undefined =>
  CONFIG_FILES.map((name) => join(top, name)).find(existsSync);

interface Format {
  parse(text: string): unknown;
  add(text: string): string;
  remove(text: string): string;
}

const valueAt = (config: unknown, keys: readonly string[]): unknown =>
  keys.reduce((value, key) => asObject(value)[key], config);

/** Loads what edits a config in the format of `path`. The editor adds or removes our command, and keeps the rest. */
export async function lefthookEditor(path: string, remove: boolean): Promise<(text: string) => string> {
  const format = path.endsWith(".toml") ? await loadToml() : /\.jsonc?$/.test(path) ? await loadJson() : YAML;
  const commandIn = (text: string): unknown => valueAt(format.parse(text), KEYS);
  return (text) => {
    try {
      if (Boolean(commandIn(text)) !== remove) return text;
      const ending = /[^\n]$/.test(text) ? /\r?\n$/ : "";
      const edited = format[remove ? "remove" : "add"](text).replace(ending, "");
      if (valueAt(commandIn(edited), ["run"]) === (remove ? undefined : CHECK_COMMAND)) return edited || "\n";
    } catch {
      // Refused below.
    }
    const hint = (remove ? say.deleteByHand : say.addByHand)({ key: KEYS.join(".") });
    throw new MemoryError("bad-lefthook", explain(say.badLefthook(), hint), { file: path });
  };
}

const YAML: Format = {
  parse(text) {
    const document = parseDocument(text);
    if (document.errors[0]) throw document.errors[0];
    return document.toJS();
  },
  add(text) {
    const config = YAML.parse(text);
    const present = KEYS.findIndex((_, at) => !valueAt(config, KEYS.slice(0, at + 1)));
    const value = KEYS.slice(present + 1).reduceRight<unknown>((inner, key) => ({ [key]: inner }), COMMAND);
    return setInYaml(text, KEYS.slice(0, present + 1), value);
  },
  remove(text) {
    const config = YAML.parse(text);
    const holdsOthers = (depth: number): boolean =>
      Object.keys(asObject(valueAt(config, KEYS.slice(0, depth)))).length > 1;
    return setInYaml(text, KEYS.slice(0, ([2, 1].find(holdsOthers) ?? 0) + 1), undefined);
  },
};

/** Sets or deletes a key whose parent exists. Printing the document would restyle it, so block maps are spliced. */
function setInYaml(text: string, keys: readonly string[], value: unknown): string {
  const document = parseDocument(text);
  const parent = document.getIn(keys.slice(0, -1), true);
  const lineStart = (at: number): number => text.slice(0, at).lastIndexOf("\n") + 1;
  const startOf = ({ key }: Pair): number => (isNode(key) && key.range?.[0]) || 0;
  const lines = (indent: number): string =>
    stringify({ [keys.at(-1) as string]: value }, { lineWidth: 0 })
      .replace(/^(?=.)/gm, " ".repeat(indent))
      .replaceAll("\n", lineEnding(text));
  if (document.contents === null) return text + (/[^\n]$/.test(text) ? lineEnding(text) : "") + lines(0);
  if (isMap(parent) && !parent.flow) {
    const own = parent.items.find(({ key }) => isScalar(key) && key.value === keys.at(-1));
    const end = text.slice(0, (isNode(own?.value) ? own.value : parent).range?.[1]).trimEnd().length;
    const next = text.indexOf("\n", end) + 1 || text.length;
    const first = startOf(own ?? (parent.items[0] as Pair));
    const added = value === undefined ? "" : lines(text.slice(lineStart(first), first).replace("\uFEFF", "").length);
    const head = text.slice(0, own ? lineStart(first) : next);
    return head + (/[^\n]$/.test(head) ? lineEnding(text) : "") + added + text.slice(next);
  }
  if (value === undefined) document.deleteIn(keys);
  else document.setIn(keys, value);
  return document.toString({ lineWidth: 0 });
}

async function loadJson(): Promise<Format> {
  const { addAt, parseJsonc, removeAt } = await import("../format/json-edit.js");
  return { parse: parseJsonc, add: (text) => addAt(text, KEYS, COMMAND), remove: (text) => removeAt(text, KEYS) };
}

async function loadToml(): Promise<Format> {
  const { addTable, parseToml, removeTable } = await import("../format/toml-edit.js");
  return {
    parse: parseToml,
    add: (text) => addTable(text, `${HOOK}.commands`, "claude-mem", COMMAND),
    remove: (text) => removeTable(text, KEYS),
  };
}
