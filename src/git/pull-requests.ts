import { join } from "node:path";
import { attempt } from "../core/errors.js";
import { CONFIG_FILE } from "../core/store.js";
import { addAt, parseJsonc, removeAt } from "../format/json-edit.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/git-setup.js";
import { listChanges } from "../store/change-listing.js";
import { findProject, requireProject } from "../store/locate.js";
import { git } from "../store/run-git.js";
import { readProjectConfig } from "../store/settings.js";
import { editTracked, type Step } from "./step.js";

const SETTING = "pullRequests";

/** Turns change files on or off in the project's config, whose other bytes stay. */
export function changeFilesStep(top: string, folder: string, remove: boolean): Step {
  const store = requireProject(folder);
  const isOn = readProjectConfig(store).values.pullRequests === true;
  const edit = (text: string): string => {
    if (isOn !== remove) return text;
    const rest = removeAt(text.trim() ? text : "{}\n", [SETTING]);
    if (!remove) return addAt(rest, [SETTING], true);
    return Object.keys(parseJsonc(rest)).length > 0 ? rest : "";
  };
  const step = editTracked(top, "change files", join(store.folder, CONFIG_FILE), edit);
  if (!remove) return { ...step, notice: say.foldLater() };
  return listChanges(store).pending.length > 0 ? { ...step, notice: say.foldsNext() } : step;
}

export function suggestChangeFiles(top: string, folder: string): Message | undefined {
  const store = findProject(folder);
  if (!store || attempt(() => readProjectConfig(store))?.values.pullRequests !== undefined) return undefined;
  return git(top, ["remote"]) ? say.suggestChangeFiles() : undefined;
}
