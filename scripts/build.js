// Builds dist/: the CLI as lazy CommonJS chunks, and the library as an ES module with its types.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { buildPage } from "./build-page.js";
import { coreChunk } from "./core-chunk.js";
import { markEager } from "./eager.js";
import { LATE_TOPICS, lateMessages, TOPICS_FOLDER } from "./late-messages.js";
import { lateRemark, REMARK_FILE, REMARK_SOURCE } from "./late-remark.js";
import { collectLicences } from "./licences.js";
import { link } from "./link.js";
import { bundledOpen, lateChildProcess, latePromises, separateBundles } from "./patches.js";
import { rehearse } from "./rehearse.js";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
rmSync("dist", { recursive: true, force: true });

const sources = readdirSync("src", { recursive: true }).filter((name) => name.endsWith(".ts"));
const sourceHash = createHash("sha256").update(readFileSync("package.json"));
for (const name of sources.sort()) sourceHash.update(readFileSync(join("src", name)));

const COMMON_JS = '{ "type": "commonjs" }\n';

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

async function buildChunks(name, roots, options) {
  const outdir = `dist/${name}`;
  const plugins = [
    ...common.plugins,
    lateChildProcess,
    latePromises,
    lateMessages,
    lateRemark,
    await coreChunk(roots, options),
  ];
  const entryPoints = { main: roots[0] };
  const result = await build({ ...common, plugins, entryPoints, outdir, write: false });
  mkdirSync(outdir, { recursive: true });
  writeFileSync(join(outdir, "package.json"), COMMON_JS);
  for (const [file, code] of await link(result, common.minify)) writeFileSync(join(outdir, file), code);
  return result;
}

/** The commands of each bundle, which is named for the first. They then load a few files in place of dozens. */
const BUNDLES = [
  ["add", "update", "remove", "summary", "pin", "unpin", "archive", "restore"],
  ["edit", "undo"],
  ...["inject", "search", "apply", "review", "status", "check", "purge", "import", "merge-driver"].map((name) => [
    name,
  ]),
];
const PROGRAM = "src/cli/program.ts";

/** main.ts turns on the compile cache, and only then loads the bundle for its command. */
async function buildMain() {
  const program = `${JSON.stringify(BUNDLES)}.find((names) => names.includes(process.argv[2]))?.[0] ?? "program"`;
  // Any of the hook's bundles answers any event, but each is quick at its own.
  const has = (...fields) => fields.map((field) => `event?.includes('"${field}"')`).join(" || ");
  const hook = `${has("tool_input", "toolArgs")} ? "tool" : ${has("prompt")} ? "prompt" : ${has("last_assistant_message", "stop_hook_active")} ? "reply" : "start"`;
  const plugins = [separateBundles({ "./cli/run-hook.js": hook, "./cli/program.js": program })];
  await build({
    ...common,
    splitting: false,
    format: "cjs",
    plugins,
    entryPoints: ["src/main.ts"],
    outdir: "dist/cli",
  });
  writeFileSync("dist/cli/package.json", COMMON_JS);
}

const buildRemark = () =>
  build({
    ...common,
    splitting: false,
    format: "cjs",
    stdin: { contents: REMARK_SOURCE, resolveDir: "." },
    outfile: `dist/${REMARK_FILE}`,
  });

const buildLateTopics = () =>
  build({
    ...common,
    splitting: false,
    format: "cjs",
    entryPoints: LATE_TOPICS.map((topic) => `src/messages/${topic}.ts`),
    outdir: `dist/${TOPICS_FOLDER}`,
  });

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

function writeLicences(results) {
  const inputs = results.flatMap((result) => Object.keys(result.metafile.inputs));
  writeFileSync("dist/THIRD-PARTY-LICENSES.txt", collectLicences(inputs));
}

const [HOOK, OUTPUT] = ["src/cli/run-hook.ts", "src/cli/output.ts"];
const MOMENTS = ["start", "prompt", "tool", "reply"];
const ALSO_NEEDED = {
  start: [OUTPUT],
  reply: ["src/assistants/claude/turn.ts", "src/assistants/codex/turn.ts"],
  import: ["src/import/import.ts"],
  "merge-driver": ["src/merge/driver.ts"],
};
const inHook = (name) => `src/assistants/hook/${name}.ts`;
/** For a hook that has something to say or to save. */
const OFTEN_NEEDED = {
  prompt: [OUTPUT, inHook("recalled")],
  tool: [OUTPUT, inHook("tool-answer")],
  reply: ["src/inbox/capture.ts", "src/assistants/cut-notice.ts"],
};
const inAssistants = (name) => ["claude", "codex", "cursor", "gemini"].map((own) => `src/assistants/${own}/${name}.ts`);
const INSTRUCTION_FILES = [...inAssistants("loaded"), "src/assistants/instructions.ts"];
const [TOOL_CALLS, SCAN] = [inAssistants("tool-use"), "src/store/scan-document.ts"];
/** Files whose functions most of a hook's runs never call. */
const RARELY_NEEDED = {
  start: TOOL_CALLS,
  prompt: [...INSTRUCTION_FILES, ...TOOL_CALLS, SCAN],
  tool: [...INSTRUCTION_FILES, SCAN, "src/context/cues/names.ts", "src/context/cues/quotes.ts"],
  reply: [
    ...INSTRUCTION_FILES,
    ...TOOL_CALLS,
    SCAN,
    "src/core/replacements.ts",
    "src/check/doubts/doubts.ts",
    "src/core/contradictions/contradictions.ts",
    "src/inbox/branches.ts",
    "src/reply/personal-echo.ts",
    "src/store/commit.ts",
    "src/store/run-git.ts",
  ],
};
await buildMain();
writeLicences(
  await Promise.all([
    buildChunks("program", [PROGRAM, "src/context/inject.ts", "src/cli/input.ts"]),
    ...MOMENTS.map((name) =>
      buildChunks(name, [HOOK, inHook(name), ...(ALSO_NEEDED[name] ?? [])], {
        often: OFTEN_NEEDED[name],
        rarely: RARELY_NEEDED[name],
      }),
    ),
    buildRemark(),
    buildLateTopics(),
    ...BUNDLES.map((commands) => {
      const [name] = commands;
      const roots = [PROGRAM, ...commands.map((own) => `src/cli/commands/${own}.ts`), ...(ALSO_NEEDED[name] ?? [])];
      return buildChunks(name, roots, { commands, often: OFTEN_NEEDED[name] });
    }),
    buildLibrary(),
    buildPage(),
  ]),
);
for (const [file, functions] of rehearse()) writeFileSync(file, markEager(readFileSync(file, "utf8"), functions));
