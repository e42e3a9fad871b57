// A seeded, made-up code base for the facts to talk about.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const NOUNS =
  `service order payment cache queue retry worker deploy schema index token session user invoice refund
  webhook report export import migration test build release branch config timeout limit batch stream client server gateway
  ledger search upload image email schedule backup replica shard metric alert trace region tenant plan quota coupon`.split(
    /\s+/,
  );
const VERBS = "load save parse send retry check merge close build flush".split(" ");
const FOLDERS = "api jobs store billing admin shared".split(" ");
const FAILURES = ["cannot read", "timed out waiting for", "no such", "failed to lock"];

const capitalize = (word) => word[0].toUpperCase() + word.slice(1);

export const MODULES = FOLDERS.flatMap((folder, at) =>
  NOUNS.map((noun, n) => ({
    path: `src/${folder}/${noun}.ts`,
    functions: VERBS.map((verb) => verb + capitalize(folder) + capitalize(noun)),
    variable: `${folder}_${noun}_URL`.toUpperCase(),
    script: `${folder}:${VERBS[n % VERBS.length]}`,
    error: `${capitalize(noun)}Error: ${FAILURES[(at + n) % FAILURES.length]} ${folder} ${noun} record`,
  })),
);

/** No fact speaks of it. */
export const UNKNOWN_FILE = "lib/other.ts";

function printModule({ functions, variable, error }) {
  const bodies = functions.map(
    (name) =>
      `export async function ${name}(id: string) {\n  const row = await request(url, "${name}", id);\n` +
      `  if (!row) throw new Error("${error}");\n  return row;\n}\n`,
  );
  return [`const url = process.env.${variable};\n`, ...bodies].join("\n");
}

export function writeCode(root) {
  const scripts = Object.fromEntries(MODULES.map(({ script, path }) => [script, `node ${path}`]));
  const files = [
    ...MODULES.map((module) => [module.path, printModule(module)]),
    [UNKNOWN_FILE, "export {};\n"],
    ["package.json", JSON.stringify({ scripts }, null, 2)],
  ];
  for (const [path, text] of files) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
}
