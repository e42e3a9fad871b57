import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { PROJECT } from "./repo.js";

const PROGRAM = `
import fs from "node:fs";
import { captureReply } from "./src/inbox/capture.js";
import { unconfirmedNote } from "./src/inbox/unconfirmed.js";
import { requireProject } from "./src/store/locate.js";
const store = requireProject(process.cwd());
for (const reply of JSON.parse(fs.readFileSync(0, "utf8")))
  fs.writeSync(1, JSON.stringify(await captureReply(store, reply, "claude")) + "\\n");
fs.writeSync(2, unconfirmedNote(store, "en").text);`;

/** Builds a program that captures a JSON list of replies, with a line for each, then prints the note on stderr. */
export function buildCapturer(folder) {
  const outfile = path.join(folder, "capture.mjs");
  // The templates are found from two folders down in the package.
  const filename = path.join(PROJECT, "dist/cli/main.js");
  buildSync({
    stdin: { contents: PROGRAM, resolveDir: PROJECT },
    bundle: true,
    format: "esm",
    platform: "node",
    outfile,
    define: { BUILD_ID: "1", "import.meta.filename": JSON.stringify(filename) },
    banner: {
      js: `import { createRequire as r } from "node:module"; const __filename = ${JSON.stringify(filename)}, require = r(${JSON.stringify(pathToFileURL(filename))});`,
    },
  });
  return outfile;
}

/** The text of every file under local/ and in the shared inbox. */
export const localText = (repo) =>
  [".claude-mem/local", ".git/claude-mem"]
    .filter((folder) => repo.exists(folder))
    .flatMap((folder) => fs.readdirSync(repo.path(folder), { recursive: true, withFileTypes: true }))
    .filter((item) => item.isFile())
    .map((item) => fs.readFileSync(path.join(item.parentPath, item.name), "utf8"))
    .join("\n");
