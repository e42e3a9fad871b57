// The hook's line in each shell that an assistant uses on Linux, and in PowerShell 7. windows.test.ts has cmd.exe.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import which from "which";
import { HOOK_COMMAND } from "../../src/assistants/assistant.js";
import { memoryBlock, memoryWith } from "../support/memory.js";
import { BIN, tempRepo } from "../support/repo.js";

const installed = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "cmem-pwsh-")));
const PWSH = path.join(installed, "env/bin/pwsh");
beforeAll(() => {
  execFileSync("micromamba", ["create", "-y", "-q", "-p", "./env", "-c", "conda-forge", "powershell"], {
    cwd: installed,
  });
});
afterAll(() => fs.rmSync(installed, { recursive: true }));

const FACT = "金额一律用整数分保存。";
const POWERSHELL = [PWSH, "-NoProfile", "-NonInteractive", "-Command"];

function project() {
  const repo = tempRepo({ memory: memoryWith({ conventions: `- ${FACT}` }) });
  const program = path.join(repo.top, "bin/claude-mem-md");
  // Without Node's folder, in case this package is also installed globally.
  fs.symlinkSync(process.execPath, path.join(repo.top, "bin/node"));
  Object.assign(repo.env, {
    PATH: `${path.dirname(program)}:/usr/bin:/bin`,
    DOTNET_ROOT: path.join(installed, "env/lib/dotnet"),
    POWERSHELL_TELEMETRY_OPTOUT: "1",
  });
  const input = JSON.stringify({ hook_event_name: "SessionStart", session_id: "甲", cwd: repo.dir });
  const run = ([shell, ...flags], line, options = {}) => repo.exec(shell, [...flags, line], { input, ...options });
  return { repo, program, run };
}

const ANSWERED = { status: 0, stdout: expect.stringContaining(FACT), stderr: "" };
const SILENT = { status: 0, stdout: "", stderr: "" };

describe.each([
  ...["sh", "dash", "bash", "zsh"].map((name) => [name, [name, "-c"], HOOK_COMMAND]),
  ["PowerShell", POWERSHELL, HOOK_COMMAND],
  [
    "PowerShell, as Gemini CLI calls it",
    POWERSHELL,
    `${HOOK_COMMAND}; if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }`,
  ],
])("in %s", (_, shell, line) => {
  test("the hook gets its event and answers once, and the line makes no file", () => {
    const { repo, run } = project();
    const result = run(shell, line);
    expect(result).toMatchObject(ANSWERED);
    expect(JSON.parse(result.stdout).hookSpecificOutput.hookEventName).toBe("SessionStart");
    expect(repo.git("status", "--porcelain")).toBe("");
  });

  test("without the program, or with one that fails, the line exits 0 and prints nothing", () => {
    const { program, run } = project();
    fs.rmSync(program);
    expect(run(shell, line)).toMatchObject(SILENT);
    fs.writeFileSync(program, "#!/bin/sh\necho broken >&2\nexit 2\n", { mode: 0o755 });
    expect(run(shell, line)).toMatchObject(SILENT);
  });
});

test("in PowerShell the event also passes through the script that npm installs on Windows", async () => {
  const { program, run } = project();
  fs.rmSync(program);
  await createRequire(fs.realpathSync(which.sync("npm")))("cmd-shim")(BIN, program);
  fs.rmSync(program);
  expect(run(POWERSHELL, HOOK_COMMAND)).toMatchObject(ANSWERED);
});

test("the line has none of the operators that PowerShell gained after version 5", () => {
  const { run } = project();
  const list =
    "$t = $null; $null = [Management.Automation.Language.Parser]::ParseInput($env:LINE, [ref]$t, [ref]$null); $t.Kind";
  const kinds = run(POWERSHELL, list, { env: { LINE: HOOK_COMMAND } }).stdout.match(/\w+/g);
  const known =
    "Generic Identifier Redirection Variable Semi Exit Number Trap LCurly Continue RCurly StringLiteral EndOfInput";
  expect(new Set(kinds)).toEqual(new Set(known.split(" ")));
});

test("doctor probes Codex through the user's shell, also if that is PowerShell", () => {
  const { repo, program } = project();
  repo.ok("setup", "codex");
  const diagnose = () => JSON.parse(repo.run(["doctor", "--json"], { env: { SHELL: PWSH } }).stdout).hosts[0];
  expect(diagnose().reachesModel).toBe(true);
  fs.rmSync(program);
  expect(JSON.stringify(diagnose().findings)).toContain("is not recognized");
});

test("Chinese that PowerShell pipes as ASCII, as version 5 does, is refused, and the way round it works", () => {
  const { repo, run } = project();
  repo.write("reply.md", memoryBlock({ op: "add", section: "issues", text: "退款接口偶尔超时。" }));
  const [asInFive, pipe] = [
    "$OutputEncoding = [Text.Encoding]::ASCII",
    "Get-Content reply.md | claude-mem apply --yes",
  ];
  const refused = run(POWERSHELL, `${asInFive}; ${pipe}`);
  expect(refused.status).toBe(1);
  const wayRound = /`(\$OutputEncoding.*?)`/.exec(refused.stderr)[1];
  expect(run(POWERSHELL, `${asInFive}; ${wayRound}; ${pipe}`).status).toBe(0);
  expect(repo.texts()).toEqual([FACT, "退款接口偶尔超时。"]);
});
