import { existsSync } from "node:fs";
import { Option } from "commander";
import { check, type FileFinding } from "../../check/check.js";
import { DOUBT_CODES } from "../../check/doubts/doubt.js";
import { MemoryError } from "../../core/errors.js";
import { CATCH_UP_VARIABLE } from "../../core/store.js";
import { say, words } from "../../messages/cli-check.js";
import { type CommonFlags, describe, type Register, storeFor, writing } from "../command.js";
import { formatFinding } from "../findings.js";
import { readInput } from "../input.js";
import { print, printJson, tell } from "../output.js";
import { formatReceipt } from "../receipt.js";

interface Flags extends CommonFlags {
  fix?: boolean;
  strict?: boolean;
  staged?: boolean;
}

export const register: Register = (command) => {
  describe(command, say.description(), "claude-mem check --fix", "claude-mem check CLAUDE.md AGENTS.md")
    .argument("[file...]", say.files())
    .addOption(new Option("--staged", say.staged()).conflicts(["fix", "global"]))
    .option("--fix", say.fix())
    .option("--strict", say.strict());
  writing(command).action(async (files: string[], flags: Flags) => {
    if (files.length > 0) return reportFiles(files, flags);
    if (flags.staged) return reportStaged(flags);
    const store = await storeFor(flags);
    const job = process.env[CATCH_UP_VARIABLE];
    if (job === "indexes") return (await import("../../context/catch-up.js")).catchUpIndexes(store);
    if (job) return (await import("../../check/doubts/refresh-doubts.js")).catchUp(store);
    const onStep = makeProgress();
    const receipt = flags.fix ? await (await import("../../check/fix.js")).fix(store, { ...flags, onStep }) : undefined;
    if (receipt) (flags.json ? tell : print)(formatReceipt(receipt));
    report(await check(store, { onStep }), flags);
  });
};

/** Speaks after a second, and then whenever the time has doubled. */
function makeProgress(): () => void {
  const began = Date.now();
  let next = 1;
  return () => {
    const seconds = Math.floor((Date.now() - began) / 1000);
    if (seconds < next) return;
    tell(say.reading({ seconds }));
    next = seconds * 2;
  };
}

/** Most projects have only one of these, and the same command should serve them all. */
const USUAL_FILES = ["CLAUDE.md", "AGENTS.md", "GEMINI.md"];

async function reportFiles(names: string[], flags: Flags): Promise<void> {
  if (flags.fix || flags.staged || flags.global) throw new MemoryError("bad-argument", words.filesAlone());
  const { checkFiles, hasHistory } = await import("../../check/check-files.js");
  const absent = names.filter((name) => USUAL_FILES.includes(name) && !existsSync(name));
  const skipped = absent.length < names.length ? absent : [];
  const files = names.filter((name) => !skipped.includes(name)).map((name) => ({ name, text: readInput(name) }));
  for (const name of skipped) tell(say.fileSkipped({ name }));
  const findings = await checkFiles(files, { onStep: makeProgress() });
  report(findings, flags, files.some(hasHistory) ? say.filesValid() : say.filesWithoutHistory());
}

/** The most doubts that a commit is told of. */
const MOST_DOUBTS = 5;

const MOST_UNTRACKED = 3;

async function tellUntracked(paths: readonly string[]): Promise<void> {
  const { say: sayOfSharing } = await import("../../messages/sharing.js");
  const more = paths.length > MOST_UNTRACKED ? "…" : "";
  tell(sayOfSharing.untracked({ count: paths.length, files: paths.slice(0, MOST_UNTRACKED), more }));
}

async function reportStaged(flags: Flags): Promise<void> {
  const { checkStaged } = await import("../../check/check-staged.js");
  const { touchesMemory, findings, untracked } = await checkStaged(process.cwd());
  if (untracked.length > 0 && !flags.json) await tellUntracked(untracked);
  const doubts = findings.filter(({ code }) => DOUBT_CODES.some((doubt) => doubt === code));
  // Notes are the first to be left out.
  const ranked = doubts.toSorted((a, b) => Number(a.severity === "note") - Number(b.severity === "note"));
  const untold = new Set(flags.json ? [] : ranked.slice(MOST_DOUBTS));
  // This runs on every commit, so it speaks only when it has something to say.
  if (findings.length === 0 && !flags.json) return;
  report(
    findings.filter((finding) => !untold.has(finding)),
    { ...flags, strict: flags.strict && touchesMemory },
  );
  if (untold.size > 0) tell(say.moreDoubts({ count: untold.size }));
}

function report(findings: readonly FileFinding[], { json, strict }: Flags, valid = say.valid()): void {
  const count = (kind: FileFinding["severity"]): number => findings.filter(({ severity }) => severity === kind).length;
  const [errors, warnings, notes] = [count("error"), count("warning"), count("note")];
  if ((strict ? errors + warnings : errors) > 0) process.exitCode = 1;
  if (json) printJson(findings.map(({ secret: _, ...finding }) => finding));
  else if (findings.length === 0) tell(valid);
  else {
    print(findings.map(formatFinding).join("\n"));
    tell(notes > 0 ? say.countsWithNotes({ errors, warnings, notes }) : say.counts({ errors, warnings }));
  }
}
