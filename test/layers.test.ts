import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { PROJECT } from "./support/repo.js";

const WAYS_IN = ["cli", "mcp", "web", "library", "watch"];
const FEATURES = ["reply", "context", "search", "inbox", "check", "merge", "import", "git"];
const LAYERS = [
  ["main", "index"],
  WAYS_IN,
  ["assistants"],
  FEATURES,
  ["write"],
  ["store", "secrets"],
  ["format"],
  ["core", "messages"],
];
const PURE = ["secrets", "format", "core", "messages"];

const SRC = path.join(PROJECT, "src");
const roomOf = (file) => file.split(/[/.]/)[0];
const depthOf = (file) => LAYERS.findIndex((rooms) => rooms.includes(roomOf(file)));

const files = fs
  .readdirSync(SRC, { recursive: true })
  .map((name) => String(name).replaceAll(path.sep, "/"))
  .filter((name) => /(?<!\.d)\.tsx?$/.test(name));
const imports = files.flatMap((file) =>
  Array.from(
    fs.readFileSync(path.join(SRC, file), "utf8").matchAll(/(?:from |import ?\(?)["`]((?:\.|node:)[^"`$]*)["`]/g),
    ([, target]) => ({ file, target: target.startsWith(".") ? path.posix.join(file, "..", target) : target }),
  ),
);
const own = imports.filter(({ target }) => !target.startsWith("node:"));

/** One circle for each edge that leads back to a node on the way to it. */
function findCircles(edges) {
  const [done, circles] = [new Set(), []];
  const visit = (node, way) => {
    if (way.includes(node)) circles.push([...way.slice(way.indexOf(node)), node].join(" → "));
    else if (!done.has(node)) {
      for (const next of new Set(edges.filter(([from]) => from === node).map(([, to]) => to)))
        visit(next, [...way, node]);
      done.add(node);
    }
  };
  for (const [from] of edges) visit(from, []);
  return circles;
}

test("imports point down the layers only", () => {
  expect(own.length).toBeGreaterThan(100);
  expect(files.filter((file) => depthOf(file) < 0)).toEqual([]);
  expect(own.filter(({ file, target }) => depthOf(target) < depthOf(file))).toEqual([]);
});

test("no files import each other in a circle, not even for types", () => {
  const stem = (name) => name.replace(/\.[jt]sx?$/, "");
  expect(findCircles(own.map(({ file, target }) => [stem(file), stem(target)]))).toEqual([]);
});

test("no folders import each other in a circle", () => {
  const edges = own.map(({ file, target }) => [roomOf(file), roomOf(target)]);
  expect(findCircles(edges.filter(([from, to]) => from !== to))).toEqual([]);
});

test("the ways in import nothing from the store", () => {
  expect(own.filter(({ file, target }) => WAYS_IN.includes(roomOf(file)) && roomOf(target) === "store")).toEqual([]);
});

test("the pure layers touch no file, process or network", () => {
  const impure = imports.filter(
    ({ file, target }) => PURE.includes(roomOf(file)) && /^node:(?:fs|child_process|os|net|http)/.test(target),
  );
  expect(impure).toEqual([]);
});
