import { type GitSetupOptions, setupGit } from "../git/setup.js";
import { paint, print, printJson } from "./output.js";

/** The whole of `setup git`. */
export async function runGitSetup(flags: GitSetupOptions & { json?: boolean }): Promise<void> {
  const result = await setupGit(process.cwd(), flags);
  if (flags.json) return printJson(result);
  const done = `${flags.dryRun ? "would be " : ""}${flags.remove ? "removed" : "added"}`;
  const lines = result.steps.map(
    ({ what, file, changed }) => `${paint.bold(file)}: ${what} ${changed ? paint.green(done) : "unchanged"}`,
  );
  const isNew = result.changed && !flags.remove && !flags.dryRun;
  const advice = isNew ? ["Commit what `git status` now shows. Each clone runs `claude-mem setup git` once."] : [];
  print([...lines, ...result.notices.map(paint.yellow), ...advice].join("\n"));
}
