// Node's ES module loader is slow to start and esbuild splits only ES modules, so its chunks are converted afterwards.
// Each file costs a quarter of a millisecond, so the entry point and the chunks that it always needs become one.
import { basename } from "node:path";
import { build, transform } from "esbuild";

const ENTRY = "main.js";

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

/** The CommonJS files, as pairs of name and code, for the `result` of a build whose entry point is main.js. */
export async function link({ outputFiles, metafile }, minify) {
  const texts = new Map(outputFiles.map(({ path, text }) => [basename(path), text]));
  const [, entry] = Object.entries(metafile.outputs).find(([path]) => basename(path) === ENTRY);
  const joined = entry.imports.flatMap(({ path, kind, external }) =>
    kind === "import-statement" && !external ? basename(path) : [],
  );
  const chunks = {
    name: "chunks",
    setup(build) {
      build.onResolve({ filter: /./ }, ({ path }) =>
        [ENTRY, ...joined].includes(basename(path)) && path.startsWith("./")
          ? { path: basename(path), namespace: "chunk" }
          : { path, external: true },
      );
      build.onLoad({ filter: /./ }, ({ path }) => ({ contents: texts.get(path) }));
    },
  };
  const exports = joined.map((name, at) => `export * as chunk${at} from "./${name}";`);
  const stdin = { contents: `export * from "./${ENTRY}";${exports.join("")}` };
  const main = await build({ ...toCommonJs(minify), stdin, bundle: true, write: false, plugins: [chunks] });

  const others = [...texts].filter(([name]) => name !== ENTRY && !joined.includes(name));
  const converted = others.map(async ([name, text]) => {
    const { code } = await transform(text, toCommonJs(minify));
    const redirect = (source, chunk, at) =>
      source.replaceAll(`require("./${chunk}")`, `require("./${ENTRY}").chunk${at}`);
    return [name, requireOnce(joined.reduce(redirect, code))];
  });
  return [[ENTRY, requireOnce(main.outputFiles[0].text)], ...(await Promise.all(converted))];
}
