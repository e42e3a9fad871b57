import { createScanner, getNodeValue, type Node, type ParseError, parseTree, stripComments } from "jsonc-parser";
import { MemoryError } from "../core/errors.js";
import type { JsonObject } from "../core/json.js";
import { say } from "../messages/setup.js";

// jsonc-parser's own `modify` restyles the lines beside an edit and drops the comments beside a removal,
// so edits are spliced here by its offsets.

export type JsonPath = readonly (string | number)[];

const lineAt = (text: string, offset: number): number => text.slice(0, offset).split("\n").length;
const endOf = (node: Node): number => node.offset + node.length;
const splice = (text: string, start: number, end: number, inserted = ""): string =>
  text.slice(0, start) + inserted + text.slice(end);

/** @throws {MemoryError} `bad-config` unless `text` is one JSON object, with or without comments. */
function parseRoot(text: string): Node {
  const errors: ParseError[] = [];
  const root = parseTree(text.replace(/^\uFEFF/, " "), errors);
  if (root?.type === "object" && errors.length === 0) return root;
  const line = lineAt(text, errors[0]?.offset ?? 0);
  throw new MemoryError("bad-config", errors[0] ? say.badJson() : say.notAnObject(), { line });
}

/** Of two equal keys the last counts, as it does for the assistants. */
const findChild = (node: Node, key: string | number): Node | undefined =>
  typeof key === "number"
    ? node.children?.[key]
    : node.children?.findLast((property) => property.children?.[0]?.value === key)?.children?.[1];

export const parseJsonc = (text: string): JsonObject => getNodeValue(parseRoot(text));

export const hasComments = (text: string): boolean => stripComments(text) !== text;

/** Adds `value` under the last key of `path`, or to the end of a list for -1, making whatever leads to it. */
export function addAt(text: string, path: JsonPath, value: unknown): string {
  let parent = parseRoot(text);
  for (const [depth, key] of path.entries()) {
    const expected = typeof key === "number" ? "array" : "object";
    if (parent.type !== expected) {
      const explanation = say.mustBe[expected]({ key: path.slice(0, depth).join(".") });
      throw new MemoryError("bad-config", explanation, { line: lineAt(text, parent.offset) });
    }
    const child = findChild(parent, key);
    if (!child) {
      const nested = path
        .slice(depth + 1)
        .reduceRight((inner, name) => (typeof name === "number" ? [inner] : { [name]: inner }), value);
      return append(text, parent, typeof key === "number" ? "" : `${JSON.stringify(key)}: `, nested);
    }
    parent = child;
  }
  return text;
}

function append(text: string, parent: Node, label: string, value: unknown): string {
  const last = parent.children?.at(-1);
  const close = endOf(parent) - 1;
  const end = text.slice(0, close).trimEnd().length;
  const isOneLine = !text.slice(parent.offset, close).includes("\n");
  if (last && isOneLine) return splice(text, endOf(last), endOf(last), `, ${label}${JSON.stringify(value)}`);

  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const outer = /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", parent.offset) + 1))?.[0] ?? "";
  const lines = `\n${label}${JSON.stringify(value, null, step)}`.replaceAll("\n", newline + outer + step);
  const added = splice(text, end, end, isOneLine ? lines + newline + outer : lines);
  return last ? splice(added, endOf(last), endOf(last), ",") : added;
}

const findNode = (text: string, path: JsonPath): Node | undefined =>
  path.reduce<Node | undefined>((node, key) => node && findChild(node, key), parseRoot(text));

/** Puts `value` in the place of what is at `path`. */
export const replaceAt = (text: string, path: JsonPath, value: unknown): string =>
  replaceTextAt(text, path, JSON.stringify(value));

export function replaceTextAt(text: string, path: JsonPath, json: string): string {
  const node = findNode(text, path);
  return node ? splice(text, node.offset, endOf(node), json) : text;
}

/** What is at `path`, as it is written. */
export function readTextAt(text: string, path: JsonPath): string | undefined {
  const node = findNode(text, path);
  return node && text.slice(node.offset, endOf(node));
}

/** Removes the chosen strings from the list at `path`, and whatever held nothing else. */
export function removeFromList(text: string, path: JsonPath, isChosen: (item: string) => boolean): string {
  const items = findNode(text, path)?.children ?? [];
  return items.reduceRight(
    (now, { type, value }, index) => (type === "string" && isChosen(value) ? removeAt(now, [...path, index]) : now),
    text,
  );
}

/** Removes what is at `path`, and whatever held nothing else. Comments outside it stay. */
export function removeAt(text: string, path: JsonPath): string {
  const value = findNode(text, path);
  const node = value?.parent?.type === "property" ? value.parent : value;
  const parent = node?.parent;
  if (!node || !parent?.children) return text;
  const around = text.slice(parent.offset + 1, node.offset) + text.slice(endOf(node), endOf(parent) - 1);
  if (!around.trim())
    return path.length > 1 ? removeAt(text, path.slice(0, -1)) : splice(text, parent.offset + 1, endOf(parent) - 1);

  const index = parent.children.indexOf(node);
  const [previous, next] = [parent.children[index - 1], parent.children[index + 1]];
  const before = text.slice(0, node.offset).trimEnd().length;
  // Without its line break, a line comment above would swallow what follows on this line.
  const keepsBreak = /\/\/.*$/.test(text.slice(previous ? endOf(previous) : parent.offset, before));
  const start = keepsBreak && !/^,?[ \t]*\r?\n/.test(text.slice(endOf(node))) ? node.offset : before;
  if (next) {
    const comma = findCommaAfter(text, node);
    return splice(splice(text, comma, comma + 1), start, endOf(node));
  }
  const removed = splice(text, start, endOf(node));
  return previous ? splice(removed, findCommaAfter(text, previous), findCommaAfter(text, previous) + 1) : removed;
}

function findCommaAfter(text: string, node: Node): number {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return scanner.getTokenOffset();
}
