// esbuild makes a chunk for each set of lazy imports that share a file, and each chunk costs time to load. So the
// files that a bundle nearly always needs are made to travel as one chunk, and those that it often needs as a second.
import { dirname, resolve } from "node:path";
import { build } from "esbuild";
import { readWithLateFunctions } from "./late-functions.js";

const SECOND = "second-chunk";
const LAZY_IMPORT = /import\("(\.[^"]+)\.js"\)(\.now)?/g;
const ANY_COMMAND = /import\(`\.\/commands\/\$\{name\}\.ts`\)/;

/** What each file imports, as esbuild's metafile has it. */
async function listImports(entryPoints, read) {
  const options = { bundle: true, packages: "external", platform: "node", format: "esm", outdir: "unused" };
  const setup = (build) => build.onLoad({ filter: /\.ts$/ }, ({ path }) => ({ contents: read(path), loader: "ts" }));
  const plugins = [{ name: "sources", setup }];
  return (await build({ ...options, plugins, entryPoints, write: false, metafile: true })).metafile.inputs;
}

/** `roots` and all that they import statically. */
function findNeeded(inputs, roots) {
  const needed = new Set(roots);
  for (const file of needed) {
    for (const { path, kind, external } of inputs[file].imports)
      if (kind === "import-statement" && !external) needed.add(path);
  }
  return new Set([...needed].map((file) => resolve(file)));
}

const printImport = (path) => `import ${JSON.stringify(path)};`;
const importOneOf = (commands) =>
  `(${commands.map((name) => `name === "${name}" ? import("./commands/${name}.js") : `).join("")}undefined)`;

/**
 * The first of `roots` is the entry point, and `often` are the roots of the second chunk. With `commands`, the bundle
 * holds no other command. The functions of the files `rarely` are loaded at their first call.
 */
export async function coreChunk(roots, { commands, often = [], rarely = [] } = {}) {
  const rare = new Set(rarely.map((file) => resolve(file)));
  const read = (path) => readWithLateFunctions(path, rare);
  const inputs = await listImports(roots, read);
  const core = findNeeded(inputs, roots);
  const second = new Set([...findNeeded(inputs, often)].filter((file) => !core.has(file)));
  const lazyTargets = Object.values(inputs).flatMap(({ imports }) =>
    imports.filter(({ kind }) => kind === "dynamic-import").map(({ path }) => resolve(path)),
  );
  const exported = [...second].filter((file) => lazyTargets.includes(file));
  const [entry, ...others] = roots.map((root) => resolve(root));

  // A file that needed only a part of a chunk would split it, so each is given an import of it all.
  function listNeeded(path) {
    if (core.has(path)) return path === entry ? others : [];
    return second.has(path) || second.size === 0 ? [entry] : [entry, SECOND];
  }
  function load({ path }) {
    let source = read(path);
    if (commands) source = source.replace(ANY_COMMAND, importOneOf(commands));
    const imports = listNeeded(path).map(printImport);
    source = source.replace(LAZY_IMPORT, (lazy, target, isNow) => {
      const file = resolve(dirname(path), `${target}.ts`);
      const key = `file${exported.indexOf(file)}`;
      if (second.has(file) && core.has(path))
        return `import("${SECOND}")${isNow ? `.now.${key}` : `.then((files) => files.${key})`}`;
      if (!core.has(file) && !second.has(file)) return lazy;
      imports.push(`import * as loaded${imports.length} from "${target}.js";`);
      return `${isNow ? "" : "Promise.resolve"}(loaded${imports.length - 1})`;
    });
    return { contents: source + imports.join(""), loader: "ts" };
  }
  const contents = exported.map((file, at) => `export * as file${at} from ${JSON.stringify(file)};`).join("");
  return {
    name: "core-chunk",
    setup(build) {
      build.onResolve({ filter: new RegExp(`^${SECOND}$`) }, ({ path }) => ({ path, namespace: SECOND }));
      build.onLoad({ filter: /./, namespace: SECOND }, () => ({ contents, resolveDir: "." }));
      build.onLoad({ filter: /\.ts$/ }, load);
    },
  };
}
