// esbuild makes a chunk for each set of lazy imports that share a file, and each chunk costs time to load. So the
// files that a bundle nearly always needs are made to travel as one chunk.
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { build } from "esbuild";

/** `roots` and all that they import statically. */
async function findCore(roots) {
  const options = { bundle: true, packages: "external", platform: "node", format: "esm", outdir: "unused" };
  const { metafile } = await build({ ...options, entryPoints: roots, write: false, metafile: true });
  const core = new Set(roots);
  for (const file of core) {
    for (const { path, kind, external } of metafile.inputs[file].imports)
      if (kind === "import-statement" && !external) core.add(path);
  }
  return new Set([...core].map((file) => resolve(file)));
}

/** The first of `roots` is the entry point. With `command`, the bundle holds no other command. */
export async function coreChunk(roots, command) {
  const core = await findCore(roots);
  const load = ({ path }) => {
    let source = readFileSync(path, "utf8");
    if (command) source = source.replace(/`\.\/commands\/\$\{name\}\.ts`/, `"./commands/${command}.js"`);
    // A lazy import of the core would split it, and every other file is given an import of it all.
    const needed = path === resolve(roots[0]) ? roots.slice(1) : core.has(path) ? [] : roots.slice(0, 1);
    const imports = needed.map((root) => `import ${JSON.stringify(resolve(root))};`);
    source = source.replace(/import\("(\.[^"]+)\.js"\)/g, (lazy, target) => {
      if (!core.has(resolve(dirname(path), `${target}.ts`))) return lazy;
      imports.push(`import * as core${imports.length} from "${target}.js";`);
      return `Promise.resolve(core${imports.length - 1})`;
    });
    return { contents: source + imports.join(""), loader: "ts" };
  };
  return { name: "core-chunk", setup: (build) => build.onLoad({ filter: /\.ts$/ }, load) };
}
