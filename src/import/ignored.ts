// A file that git ignores is one person's own, and the project's memory is shared.
import { realpathSync } from "node:fs";
import { dirname, relative, sep } from "node:path";
import { addTo } from "../core/collections.js";
import { isInside, type Store } from "../core/store.js";
import { workTreeTop } from "../store/locate.js";
import { gitRecords, isYesOrNo, unlessGitFails } from "../store/run-git.js";
import { readSharing } from "../store/sharing.js";
import type { Source } from "./source.js";

/** `sources`, which were found in `folder`, with those that must stay out of a shared memory marked. */
export function passOverIgnored(store: Store, folder: string, sources: readonly Source[]): Source[] {
  const top = store.root && workTreeTop(realpathSync.native(folder));
  if (!top) return [...sources];
  const reasons = new Map<Source, Source["passedOver"]>();
  for (const [repository, questions] of listQuestions(top, sources)) {
    const options = { input: questions.map(({ path }) => `${path}\0`).join(""), accept: isYesOrNo };
    const ignored = unlessGitFails(() => gitRecords(repository, ["check-ignore", "--stdin", "-z"], options));
    for (const { source, path } of questions) {
      if (!ignored) reasons.set(source, "gitFailed");
      else if (ignored.includes(path)) reasons.set(source, "ignored");
    }
  }
  if (reasons.size === 0 || readSharing(store).isPrivate) return [...sources];
  return sources.map((source) => ({ ...source, passedOver: source.passedOver ?? reasons.get(source) }));
}

/** What to ask each repository up to `top`. git answers for no path behind a link, or inside a nested repository. */
function listQuestions(top: string, sources: readonly Source[]): Map<string, { source: Source; path: string }[]> {
  const questions = new Map<string, { source: Source; path: string }[]>();
  for (const source of sources) {
    let path = realpathSync.native(source.path ?? top);
    while (path !== top && isInside(top, path)) {
      const repository = workTreeTop(dirname(path)) ?? top;
      // Without the dot, a name that starts with a colon would be an instruction.
      addTo(questions, repository, { source, path: `./${relative(repository, path).split(sep).join("/")}` });
      path = repository;
    }
  }
  return questions;
}
