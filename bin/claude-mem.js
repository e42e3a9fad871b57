#!/usr/bin/env node
// Loads the bundle's chunks with the bytecode that the build saved, which spares V8 compiling them on every run.
// Another Node version rejects that bytecode and compiles as usual.
const { readFileSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");

const loaded = new Map();

function load(name) {
  if (!name.startsWith("./")) return require(name);
  if (!loaded.has(name)) {
    const filename = join(__dirname, "../dist/cli", name);
    const script = new Script(readFileSync(filename, "utf8"), { filename, cachedData: readFileSync(`${filename}.v8`) });
    const chunk = { exports: {} };
    loaded.set(name, chunk);
    script.runInThisContext()(chunk, load, filename);
  }
  return loaded.get(name).exports;
}

load("./main.js");
