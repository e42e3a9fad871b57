// Checks any Markdown in place. Each line is a claim, whose baseline is the commit that last changed it.
import { realpathSync } from "node:fs";
import { dirname, relative, sep } from "node:path";
import { MemoryError } from "../core/errors.js";
import type { Store } from "../core/store.js";
import { fenceOf } from "../format/lines.js";
import { say } from "../messages/check.js";
import { readGitState } from "../store/git-state.js";
import { findProject, workTreeTop } from "../store/locate.js";
import { git, unlessGitFails } from "../store/run-git.js";
import type { Claim, Doubt } from "./doubt.js";
import { type DoubtOptions, keepStanding, withoutRepeats } from "./doubts.js";
import { collectFindings, type FileFinding } from "./findings.js";
import { inspectSecrets } from "./inspect.js";
import { judgeClaims } from "./read-doubts.js";
import { describeEvidence } from "./report-doubts.js";

export interface MarkdownFile {
  /** As the user named it. */
  name: string;
  text: string;
}

type Options = Pick<DoubtOptions, "onStep">;

/** The secrets in `files`, and the lines that git's history puts in doubt. It needs no memory. */
export async function checkFiles(files: readonly MarkdownFile[], options: Options = {}): Promise<FileFinding[]> {
  const findings: FileFinding[] = [];
  for (const file of files) {
    const found = await collectFindings(file.name, async (report) => {
      await inspectSecrets(report, file.text);
      for (const [line, doubts] of await findLineDoubts(file, options)) {
        for (const doubt of withoutRepeats(doubts)) {
          const hint = doubt.code === "code-changed" ? say.doubt.verifyLine() : say.doubt.correctLine();
          report(line, doubt.code, say.oneLine({ cause: describeEvidence(doubt), hint }));
        }
      }
    });
    findings.push(...found);
  }
  return findings;
}

async function findLineDoubts({ name, text }: MarkdownFile, options: Options): Promise<[number, Doubt[]][]> {
  // CLAUDE.md is often a link to AGENTS.md, whose history is the one that counts.
  const path = realpathSync.native(name);
  const top = workTreeTop(dirname(path));
  if (!top || !readGitState(top)) return [];
  // The memory's own cache is the one that purge empties.
  const store: Store = findProject(top) ?? { folder: top, root: top };
  const lines = listStatements(text);
  const makeClaims = (): Claim[] => {
    const baselines = unlessGitFails(() => blameLines(top, relative(top, path).replaceAll(sep, "/")));
    return lines.map(({ line, text }) => ({ text, paths: [], baseline: baselines?.get(line) }));
  };
  try {
    const { staged } = await judgeClaims(store, top, makeClaims, { ...options, staged: true });
    return lines.map(({ line, isFenced }, at) => {
      // An example states nothing about the code, except that what it names exists.
      const doubts = keepStanding(top, staged[at] ?? []).filter(({ code }) => !isFenced || code !== "code-changed");
      return [line, doubts];
    });
  } catch (error) {
    if (error instanceof MemoryError) return [];
    throw error;
  }
}

/** The lines that say anything. One in a fence is code as a whole. */
function listStatements(source: string): { line: number; text: string; isFenced: boolean }[] {
  let isFenced = false;
  return source.split("\n").flatMap((written, at) => {
    const text = written.trim();
    if (fenceOf(text)) isFenced = !isFenced;
    if (fenceOf(text) || !/\w/.test(text)) return [];
    return { line: at + 1, isFenced, text: isFenced && !text.includes("`") ? `\`${text}\`` : text };
  });
}

/** The commit that last changed each line of a file as it is on disk, spacing aside. Nothing for a line that is not committed. */
function blameLines(top: string, path: string): Map<number, string> {
  const output = git(top, ["blame", "--porcelain", "-w", "--no-textconv", "--no-ignore-revs-file", "--", path]);
  const heads = output.split("\n").map((line) => /^((?!0+ )[0-9a-f]{40,64}) \d+ (\d+)/.exec(line));
  return new Map(heads.flatMap((head) => (head ? [[Number(head[2]), head[1] as string]] : [])));
}
