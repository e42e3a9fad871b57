import { type GitSetupOptions, setupGit } from "../git/setup.js";
import { localize } from "../messages/catalogue.js";
import { say } from "../messages/git-setup.js";
import { paint, print, printJson } from "./output.js";

/** The whole of `setup git`. */
export async function runGitSetup(flags: GitSetupOptions & { json?: boolean }): Promise<void> {
  const result = await setupGit(process.cwd(), flags);
  if (flags.json) return printJson(result);
  const [done, planned] = flags.remove ? [say.removed, say.wouldRemove] : [say.added, say.wouldAdd];
  const state = paint.green(flags.dryRun ? planned() : done());
  const lines = result.steps.map(({ what, file, changed }) =>
    say.step({ file: paint.bold(file), what: say.steps[what](), state: changed ? state : say.unchanged() }),
  );
  const changesProject = result.steps.some(({ file, changed }) => changed && !file.split(/[\\/]/).includes(".git"));
  const advice = changesProject && !flags.remove && !flags.dryRun ? [say.commitNext()] : [];
  print([...lines, ...result.notices.map(paint.yellow), ...advice].map((line) => localize(line)).join("\n"));
}
