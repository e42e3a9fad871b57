// Node's ES module loader is slow to start and esbuild splits only ES modules, so its chunks are converted afterwards.
// Each file costs a quarter of a millisecond, so the entry point and the chunks that it always needs become one.
// Chunks pass each other plain values: esbuild's own conversion makes a getter for each, and copies them at each import.
import { basename } from "node:path";
import { build, transform } from "esbuild";

const ENTRY = "main.js";
/** How esbuild begins and ends a chunk, minified or not. */
const CHUNK_IMPORT = /\s*import\s*(?:\{([^}]*)\}\s*from\s*)?"\.\/([\w-]+\.js)";/gy;
const EXPORTS = /export\s*\{([^}]*)\};\s*$|export default ([\w$]+\(\));\s*$/;

const toCommonJs = (minify) => ({
  format: "cjs",
  minify,
  supported: { "dynamic-import": false },
  define: { "import.meta.url": "__filename", "import.meta.filename": "__filename" },
});

/** esbuild requires one of Node's modules again for each file that imports it. */
function requireOnce(code) {
  const names = new Set();
  const once = code.replace(/\brequire\("node:(\w+)"\)/g, (call, name) => {
    names.add(`node$${name}`);
    return `(node$${name}??=${call})`;
  });
  return `"use strict";${names.size > 0 ? `var ${[...names]};` : ""}${once}`;
}

/** The pairs in `a as b, c`. */
const readNames = (list = "") =>
  Array.from(list.matchAll(/([\w$]+)(?: as ([\w$]+))?/g), ([, name, alias = name]) => [name, alias]);
const printObject = (pairs) => `{${pairs.map(([key, value]) => `${key}:${value}`)}}`;

/** A chunk's text in parts: what it takes from other chunks, its code, and what it gives as pairs of key and variable. */
function parseChunk(text) {
  const imports = Array.from(text.matchAll(CHUNK_IMPORT), ([, list, file]) => ({ file, names: readNames(list) }));
  // A CommonJS package that is imported lazily gives one value.
  const [, named, whole] = EXPORTS.exec(text) ?? [];
  const exports = whole ? [["default", whole]] : readNames(named).map(([variable, key]) => [key, variable]);
  return { imports, body: text.replace(CHUNK_IMPORT, "").replace(EXPORTS, ""), exports };
}

/** A chunk that only passes on what others have is not worth a file. */
const isRelay = ({ body, exports }) => !body.trim() && exports.every(([key]) => key !== "default");

/** The CommonJS files, as pairs of name and code, for the `result` of a build whose entry point is main.js. */
export async function link({ outputFiles, metafile }, minify) {
  const texts = new Map(outputFiles.map(({ path, text }) => [basename(path), text]));
  const chunks = new Map([...texts].map(([name, text]) => [name, parseChunk(text)]));
  for (const [path, { exports }] of Object.entries(metafile.outputs))
    if (chunks.get(basename(path)).exports.length !== exports.length)
      throw new Error(`The exports of ${path} have a form that is not known.`);
  const joined = [ENTRY, ...chunks.get(ENTRY).imports.map(({ file }) => file)];
  const printLoad = (file) =>
    joined.includes(file) ? `require("./${ENTRY}").chunks[${joined.indexOf(file)}]` : `require("./${file}")`;

  function printLazyLoad(file) {
    const { imports, exports } = chunks.get(file);
    if (!isRelay(chunks.get(file))) return printLoad(file);
    const taken = imports.flatMap(({ file, names }) => names.map(([key, own]) => [own, `${printLoad(file)}.${key}`]));
    const sources = new Map(taken);
    return `(${printObject(exports.map(([key, variable]) => [key, sources.get(variable)]))})`;
  }
  const withLazyLoads = (code) =>
    code.replace(/\bimport\("\.\/([\w-]+\.js)"\)(\.now\b)?/g, (_, file, isNow) =>
      isNow ? printLazyLoad(file) : `Promise.resolve().then(()=>${printLazyLoad(file)})`,
    );

  async function joinEntry() {
    const plugin = {
      name: "chunks",
      setup(build) {
        build.onResolve({ filter: /./ }, ({ path, kind }) =>
          kind === "import-statement" && path.startsWith("./")
            ? { path: basename(path), namespace: "chunk" }
            : { path, external: true },
        );
        build.onLoad({ filter: /./ }, ({ path }) => ({ contents: withLazyLoads(texts.get(path)) }));
      },
    };
    const objects = joined.map((name, at) =>
      printObject(chunks.get(name).exports.map(([key]) => [key, `chunk${at}.${key}`])),
    );
    const imports = joined.map((name, at) => `import * as chunk${at} from "./${name}";`).join("");
    const stdin = { contents: `${imports}module.exports={...${objects[0]},chunks:[${objects}]};` };
    const { outputFiles } = await build({
      ...toCommonJs(minify),
      stdin,
      bundle: true,
      write: false,
      plugins: [plugin],
    });
    return [ENTRY, requireOnce(outputFiles[0].text)];
  }

  async function convert([name, { imports, body, exports }]) {
    const loads = imports.map(({ file, names }) => {
      if (names.length > 0) return `var ${printObject(names)}=${printLoad(file)};`;
      return joined.includes(file) ? "" : `${printLoad(file)};`;
    });
    const source = `${loads.join("")}${withLazyLoads(body)};module.exports=${printObject(exports)};`;
    return [name, requireOnce((await transform(source, toCommonJs(minify))).code)];
  }

  const imported = new Set([...chunks.values()].flatMap(({ imports }) => imports.map(({ file }) => file)));
  const others = [...chunks].filter(
    ([name, chunk]) => !joined.includes(name) && (!isRelay(chunk) || imported.has(name)),
  );
  return Promise.all([joinEntry(), ...others.map(convert)]);
}
