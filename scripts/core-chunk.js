// esbuild makes a chunk for each set of commands that share a file, and each chunk costs time to load. So the files
// that nearly every run needs are made to travel together: every other file of ours is given an import of them all.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";

const ROOTS = ["src/context/inject.ts", "src/cli/output.ts", "src/cli/input.ts", "src/write/open.ts"];

export async function coreChunk() {
  const { metafile } = await build({
    entryPoints: ROOTS,
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
    outdir: "unused",
    write: false,
    metafile: true,
  });
  const core = new Set(ROOTS);
  for (const file of core) {
    for (const { path, kind, external } of metafile.inputs[file].imports)
      if (kind === "import-statement" && !external) core.add(path);
  }
  // What main.ts imports is compiled before it can turn on the compile cache.
  const exempt = new Set([...core, "src/main.ts"].map((file) => resolve(file)));
  const imports = ROOTS.map((file) => `import ${JSON.stringify(resolve(file))};`).join("");
  return {
    name: "core-chunk",
    setup: (build) =>
      build.onLoad({ filter: /\.ts$/ }, ({ path }) =>
        exempt.has(path) ? null : { contents: imports + readFileSync(path, "utf8"), loader: "ts" },
      ),
  };
}
