import { describeError, errorCode } from "../../core/errors.js";
import { countEntries } from "../../core/text.js";
import { git } from "../../git/run.js";
import { mapSides, type Sides } from "../../merge/three-way.js";
import { MAX_ARCHIVE_FILE_BYTES } from "../../store/archive-files.js";
import { writeAtomically } from "../../store/atomic.js";
import { workTreeTop } from "../../store/locate.js";
import { describe, type Register } from "../command.js";
import { readInput } from "../input.js";
import { print, tell } from "../output.js";

export const register: Register = (command) => {
  describe(
    command,
    "Merge three versions of a memory file, entry by entry\ngit runs this once `setup git` has installed it. The result replaces <ours>.",
    "claude-mem merge-driver base.md ours.md theirs.md",
  )
    .argument("<base>", "the common ancestor")
    .argument("<ours>", "the current version")
    .argument("<theirs>", "the other branch's version")
    .argument("[path]", "the file's path in the repository")
    .option("--dry-run", "print the result, and write nothing")
    .action(
      async (base: string, ours: string, theirs: string, path: string | undefined, flags: { dryRun?: boolean }) => {
        const { mergeFile } = await import("../../merge/merge-file.js");
        const files = { base, ours, theirs };
        const label = path ?? ours;
        try {
          const sources = mapSides(files, (file) => readInput(file, MAX_ARCHIVE_FILE_BYTES));
          const { source, conflicts } = mergeFile(sources, workTreeTop(process.cwd()), path);
          if (flags.dryRun) print(source);
          else writeAtomically(ours, source);
          if (conflicts === 0) return;
          tell(`${label}: both sides edited ${countEntries(conflicts)}. Keep the right text and delete the markers.`);
          process.exitCode = 1;
        } catch (error) {
          if (flags.dryRun || errorCode(error) === "ENOENT") throw error;
          // Stopping here would leave git with our side alone, and no markers to show it.
          tell(`${label} is merged line by line instead:\n${describeError(error)}`);
          mergeLines(files);
        }
      },
    );
};

function mergeLines({ base, ours, theirs }: Sides<string>): void {
  const accept = (status: number): boolean => {
    if (status > 0) process.exitCode = 1;
    // Up to 127, the status counts the conflicts.
    return status < 128;
  };
  git(process.cwd(), ["merge-file", "-L", "ours", "-L", "base", "-L", "theirs", "--", ours, base, theirs], { accept });
}
