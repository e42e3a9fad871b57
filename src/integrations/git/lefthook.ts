import { existsSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { isMap, isNode, isScalar, type Pair, parseDocument, stringify } from "yaml";
import { MemoryError } from "../../errors.js";
import { lineEnding } from "../../markdown/lines.js";
import { type Fields, isFields } from "../../memory/operation.js";
import { CHECK_COMMAND, HOOK } from "./hook.js";

const KEYS = [HOOK, "commands", "claude-mem"];
const COMMAND = { run: CHECK_COMMAND };

export const findLefthookConfig = (top: string): string | undefined =>
  ["yml", "yaml", "json", "jsonc", "toml"]
    .flatMap((extension) =>
      ["lefthook", ".lefthook", ".config/lefthook"].map((name) => join(top, `${name}.${extension}`)),
    )
    .find(existsSync);

interface Format {
  parse(text: string): unknown;
  /** Sets the value under `keys`, whose parent exists, or deletes it. */
  set(text: string, keys: string[], value: unknown): string;
}

const valueAt = (config: unknown, keys: readonly string[]): unknown =>
  keys.reduce((value, key) => (isFields(value) ? value[key] : undefined), config);

/** Loads what edits a config in the format of `path`. The editor adds or removes our command, and keeps the rest. */
export async function lefthookEditor(path: string, remove: boolean): Promise<(text: string) => string> {
  const format = path.endsWith(".toml") ? await toml() : /\.jsonc?$/.test(path) ? await json() : YAML;
  const without = (text: string): string => {
    const config = format.parse(text);
    if (!valueAt(config, KEYS)) return text;
    let keys = KEYS;
    while (keys.length > 1 && Object.keys(valueAt(config, keys.slice(0, -1)) as Fields).length === 1)
      keys = keys.slice(0, -1);
    return format.set(text, keys, undefined);
  };
  const withCommand = (text: string): string => {
    const config = format.parse(text);
    const missing = KEYS.findIndex((_, at) => !valueAt(config, KEYS.slice(0, at + 1)));
    if (missing < 0) return text;
    const value = KEYS.slice(missing + 1).reduceRight<unknown>((inner, key) => ({ [key]: inner }), COMMAND);
    return format.set(text, KEYS.slice(0, missing + 1), value);
  };
  return (text) => {
    try {
      const edited = remove ? without(text) : withCommand(text);
      if (edited === text || isDeepStrictEqual(valueAt(format.parse(edited), KEYS), remove ? undefined : COMMAND))
        return edited || "\n";
    } catch {
      // Refused below.
    }
    throw new MemoryError("bad-lefthook", "This lefthook config has an error, or a shape that cannot be edited.", {
      hint: `See what \`lefthook validate\` says, or ${remove ? "delete" : "add"} ${KEYS.join(".")} by hand (docs/git.md).`,
      file: path,
    });
  };
}

const YAML: Format = {
  parse(text) {
    const document = parseDocument(text);
    if (document.errors[0]) throw document.errors[0];
    return document.toJS();
  },
  // Printing the document again would restyle it, so lines are spliced wherever its maps are in block style.
  set(text, keys, value) {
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
  },
};

async function json(): Promise<Format> {
  const { applyEdits, modify, parse } = await import("jsonc-parser");
  return {
    parse,
    set: (text, keys, value) =>
      applyEdits(text, modify(text, keys, value, { formattingOptions: { insertSpaces: true, tabSize: 2 } })),
  };
}

async function toml(): Promise<Format> {
  const { parse, patch } = await import("@decimalturn/toml-patch");
  return {
    parse: (text) => structuredClone(parse(text)),
    set(text, keys, value) {
      const config: unknown = parse(text);
      const parent = valueAt(config, keys.slice(0, -1)) as Fields;
      if (value === undefined) delete parent[keys.at(-1) as string];
      else parent[keys.at(-1) as string] = value;
      return patch(text, config);
    },
  };
}
