// Checks any Markdown in place. Each line is a claim, whose baseline is the commit that last changed it.
import { realpathSync } from "node:fs";
import { basename, dirname, relative, sep } from "node:path";
import { groupBy } from "../core/collections.js";
import { MemoryError } from "../core/errors.js";
import type { Store } from "../core/store.js";
import { say } from "../messages/check.js";
import { readGitState } from "../store/git-state.js";
import { findProject, workTreeTop } from "../store/locate.js";
import { git, unlessGitFails } from "../store/run-git.js";
import type { Claim, Doubt } from "./doubts/doubt.js";
import { type DoubtOptions, keepStanding, withoutRepeats } from "./doubts/doubts.js";
import { judgeClaims } from "./doubts/read-doubts.js";
import { inspectFileSecrets } from "./file-secrets.js";
import { collectFindings, type FileFinding } from "./findings.js";
import { describeEvidence } from "./report-doubts.js";
import { disowns, listStatements, type Statement } from "./statements.js";

export interface MarkdownFile {
  /** As the user named it. */
  name: string;
  text: string;
}

type Options = Pick<DoubtOptions, "onStep">;

/** A file, and the doubts about each of its lines. */
interface Document extends MarkdownFile {
  path: string;
  statements: (Statement & { doubts?: Doubt[] })[];
}

/** The secrets in `files`, and the lines that git's history puts in doubt. It needs no memory. */
export async function checkFiles(files: readonly MarkdownFile[], options: Options = {}): Promise<FileFinding[]> {
  // CLAUDE.md is often a link to AGENTS.md, whose history is the one that counts, and whose findings are given once.
  const byPath = groupBy(files, ({ name }) => realpathSync.native(name));
  const documents = Array.from(byPath, ([path, names]): Document => {
    const file = names.find(({ name }) => basename(name) === basename(path)) ?? (names[0] as MarkdownFile);
    return { ...file, path, statements: listStatements(file.text) };
  });
  // A repository's history is read once for all its files.
  for (const [top, own] of groupBy(documents, ({ path }) => findTopWithHistory(path)))
    if (top) await addDoubts(top, own, options);

  const findings: FileFinding[] = [];
  for (const { name, text, statements } of documents) {
    const found = await collectFindings(name, async (report) => {
      await inspectFileSecrets(report, text);
      for (const { line, doubts = [] } of statements) {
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

/** The top of the work tree that a file is in, unless there is none or the clone is shallow. */
function findTopWithHistory(path: string): string | undefined {
  const top = workTreeTop(dirname(path));
  return top && readGitState(top) ? top : undefined;
}

export const hasHistory = ({ name }: MarkdownFile): boolean =>
  findTopWithHistory(realpathSync.native(name)) !== undefined;

async function addDoubts(top: string, documents: readonly Document[], options: Options): Promise<void> {
  // The memory's own cache is the one that purge empties.
  const store: Store = findProject(top) ?? { folder: top, root: top };
  const makeClaims = (): Claim[] =>
    documents.flatMap(({ path, statements }) => {
      const baselines = unlessGitFails(() => blameLines(top, relative(top, path).replaceAll(sep, "/")));
      return statements.map(({ line, text }) => ({ text, paths: [], baseline: baselines?.get(line), isLine: true }));
    });
  try {
    const { staged } = await judgeClaims(store, top, makeClaims, { ...options, staged: true });
    for (const [at, statement] of documents.flatMap(({ statements }) => statements).entries()) {
      // An example states nothing about the code, except that what it names exists.
      statement.doubts = keepStanding(top, staged[at] ?? []).filter((doubt) =>
        doubt.code === "code-changed" ? !statement.isFenced : !disowns(statement, doubt),
      );
    }
  } catch (error) {
    if (!(error instanceof MemoryError)) throw error;
  }
}

/** The commit that last changed each line of a file as it is on disk, spacing aside. Nothing for a line that is not committed. */
function blameLines(top: string, path: string): Map<number, string> {
  const output = git(top, ["blame", "--porcelain", "-w", "--no-textconv", "--no-ignore-revs-file", "--", path]);
  const heads = output.split("\n").map((line) => /^((?!0+ )[0-9a-f]{40,64}) \d+ (\d+)/.exec(line));
  return new Map(heads.flatMap((head) => (head ? [[Number(head[2]), head[1] as string]] : [])));
}
