// Builds dist/: the CLI as lazy CommonJS chunks, and the library as an ES module with its types.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, transform } from "esbuild";
import { buildPage } from "./build-page.js";
import { coreChunk } from "./core-chunk.js";
import { lateRemark, REMARK_ENTRY } from "./late-remark.js";
import { bundledOpen, lateChildProcess, withoutThreads } from "./patches.js";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
rmSync("dist", { recursive: true, force: true });

const sources = readdirSync("src", { recursive: true }).filter((name) => name.endsWith(".ts"));
const sourceHash = createHash("sha256").update(readFileSync("package.json"));
for (const name of sources.sort()) sourceHash.update(readFileSync(join("src", name)));

const common = {
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  minify: !process.env.CMEM_DEBUG,
  legalComments: "none",
  metafile: true,
  // Some packages' CommonJS builds load their parts in ways that cannot be bundled.
  mainFields: ["module", "main"],
  plugins: [bundledOpen],
  define: {
    VERSION: JSON.stringify(JSON.parse(readFileSync("package.json", "utf8")).version),
    BUILD_ID: String(sourceHash.digest().readInt32LE()),
  },
};

/** Node's ES module loader is slow to start and esbuild splits only ES modules, so each chunk is converted afterwards. */
async function buildChunks(entry, outdir, ...more) {
  const plugins = [...common.plugins, lateChildProcess, withoutThreads, lateRemark, await coreChunk(), ...more];
  const entryPoints = { main: entry, remark: REMARK_ENTRY };
  const result = await build({ ...common, plugins, entryPoints, outdir, write: false });
  mkdirSync(outdir, { recursive: true });
  writeFileSync(join(outdir, "package.json"), '{ "type": "commonjs" }\n');
  for (const file of result.outputFiles) {
    const { code } = await transform(file.text, {
      format: "cjs",
      minify: common.minify,
      supported: { "dynamic-import": false },
      banner: '"use strict";',
      define: { "import.meta.url": "__filename", "import.meta.filename": "__filename" },
    });
    writeFileSync(join(outdir, basename(file.path)), code);
  }
  return result;
}

/** The hook runs on every prompt. Bundled apart from the commands, it has half as many chunks to load. */
const separateHook = {
  name: "separate-hook",
  setup: (build) =>
    build.onResolve({ filter: /^\.\/cli\/run-hook\.js$/ }, () => ({ path: "../hook/main.js", external: true })),
};

async function buildLibrary() {
  const tsc = "node_modules/typescript/bin/tsc";
  execFileSync(process.execPath, [tsc, "-p", "scripts/tsconfig.types.json"], { stdio: "inherit" });
  return build({
    ...common,
    entryPoints: ["src/index.ts"],
    outdir: "dist/library",
    define: { ...common.define, __filename: "import.meta.filename" },
    // Bundled CommonJS packages call require, which an ES module lacks.
    banner: {
      js: 'import { createRequire as __require } from "node:module"; const require = __require(import.meta.url);',
    },
  });
}

/** Dependencies are bundled, so their licences ship with the bundle. */
function writeLicences(results) {
  const inputs = results.flatMap((result) => Object.keys(result.metafile.inputs));
  const packages = new Set(inputs.flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  const notices = [...packages].sort().map((folder) => {
    const { name, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} (${license})\n\n${file ? readFileSync(join(folder, file), "utf8") : ""}`;
  });
  writeFileSync("dist/THIRD-PARTY-LICENSES.txt", notices.join("\n\n"));
}

writeLicences([
  await buildChunks("src/main.ts", "dist/cli", separateHook),
  await buildChunks("src/cli/run-hook.ts", "dist/hook"),
  await buildLibrary(),
  await buildPage(),
]);
