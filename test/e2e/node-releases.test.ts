import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { memoryBlock } from "../support/memory.js";
import { PROJECT, tempFolder, tempRepo } from "../support/repo.js";

const { engines } = JSON.parse(fs.readFileSync(path.join(PROJECT, "package.json"), "utf8"));
const OLDEST = `${engines.node.replace(">=", "")}.0`;
const output = (command, args, cwd) => execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe" });

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "cmem-tarball-")));
const installed = path.join(scratch, "package");
afterAll(() => fs.rmSync(scratch, { recursive: true }));

// One tarball for all releases, as users get it.
beforeAll(() => {
  output("npm", ["pack", "--pack-destination", scratch], PROJECT);
  output("tar", ["-xzf", fs.readdirSync(scratch)[0]], scratch);
});

function installNode(release) {
  const folder = tempFolder();
  // conda-forge has no build of the oldest.
  if (release === OLDEST) {
    output("npm", ["install", "--prefix", folder, `node@${release}`], folder);
    return path.join(folder, "node_modules/node/bin/node");
  }
  output("micromamba", ["create", "-y", "-q", "-p", "./node", "-c", "conda-forge", `nodejs=${release}`], folder);
  return path.join(folder, "node/bin/node");
}

test.each([OLDEST, "20.20", "22", "24", "26"])("the tarball runs the paste loop on Node %s", (release) => {
  const [node, repo] = [installNode(release), tempRepo()];
  expect(`${output(node, ["--version"], scratch).trim()}.`).toContain(`v${release}.`);
  const run = (args, options = {}) => {
    const result = repo.exec(node, [path.join(installed, "bin/claude-mem.js"), ...args], options);
    expect(result, result.stderr).toMatchObject({ status: 0, stderr: expect.not.stringContaining("Warning") });
    return result.stdout;
  };
  // The long name makes the secret scan load its rules.
  const texts = ["手写 SQL，不用 ORM。", "Refunds go through `refund_reconciliation_worker`."];

  run(["init"]);
  expect(run(["inject"])).toContain("<update_rule>");
  run(["apply"], { input: memoryBlock(...texts.map((text) => ({ op: "add", section: "conventions", text }))) });
  for (const text of texts) expect(run(["inject"])).toContain(text);
  expect(run(["search", "refunds"])).toContain(texts[1]);
  const start = JSON.stringify({ hook_event_name: "SessionStart", session_id: "a", cwd: repo.dir });
  expect(run(["hook"], { input: start })).toContain(texts[0]);
  run(["check", "--strict"]);
  const library = `const { openMemory } = await import(${JSON.stringify(path.join(installed, "dist/library/index.js"))});
    const memory = await openMemory("./data");
    await memory.apply([{ op: "add", section: "conventions", text: ${JSON.stringify(texts[1])} }]);
    console.log((await memory.list())[0].text);`;
  expect(repo.exec(node, ["--input-type=module", "-e", library]).stdout).toBe(`${texts[1]}\n`);

  const cache = path.join(repo.home, ".cache/claude-mem-md/node-compile-cache");
  const saved = fs.existsSync(cache) ? fs.readdirSync(cache, { recursive: true }) : [];
  expect(saved.length > 5).toBe(Number.parseInt(release, 10) >= 22);
  // TMPDIR, where Node would put it by default.
  expect(fs.readdirSync(repo.top)).not.toContain("node-compile-cache");
  for (const file of saved.map((name) => path.join(cache, name)).filter((file) => fs.statSync(file).isFile()))
    fs.truncateSync(file, 100);
  expect(run(["inject"])).toContain(texts[0]);
  repo.write("a file", "");
  expect(run(["inject"], { env: { XDG_CACHE_HOME: repo.path("a file") } })).toContain(texts[0]);
});
