import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { PROJECT } from "./support/repo.js";

const LAYERS = [
  "main",
  "index",
  "cli",
  "integrations",
  "operations",
  "store",
  "recall",
  "secrets",
  "markdown",
  "memory",
  "errors",
];
const PURE = LAYERS.slice(LAYERS.indexOf("recall"));
const SRC = path.join(PROJECT, "src");
const layerOf = (file) => path.relative(SRC, file).split(/[\\/.]/)[0];

const imports = fs
  .readdirSync(SRC, { recursive: true })
  .filter((name) => /(?<!\.d)\.tsx?$/.test(String(name)))
  .map((name) => path.join(SRC, String(name)))
  .flatMap((file) =>
    Array.from(
      fs.readFileSync(file, "utf8").matchAll(/(?:from |import ?\(?)["`]((?:\.|node:)[^"`]*)["`]/g),
      ([, target]) => ({ file, target }),
    ),
  );

test("imports point down the layers only", () => {
  const own = imports.filter(({ target }) => target.startsWith("."));
  const upward = own.filter(({ file, target }) => {
    const [from, to] = [layerOf(file), layerOf(path.resolve(path.dirname(file), target))].map((layer) =>
      LAYERS.indexOf(layer),
    );
    return from < 0 || to < from;
  });
  expect(own.length).toBeGreaterThan(100);
  expect(upward).toEqual([]);
});

test("the pure layers touch no file, process or network", () => {
  const impure = imports.filter(
    ({ file, target }) => PURE.includes(layerOf(file)) && /^node:(?:fs|child_process|os|net|http)/.test(target),
  );
  expect(impure).toEqual([]);
});
