import { join, relative, sep } from "node:path";
import { located, MemoryError } from "../../core/errors.js";
import type { JsonObject } from "../../core/json.js";
import { isInside } from "../../core/store.js";
import { say } from "../../messages/setup.js";
import { readText } from "../../store/files.js";
import { realPath as resolveLinks } from "../../store/locate.js";
import { findMainRoot } from "../../store/main-work-tree.js";
import { type ConfigText, emptyConfig, parseConfig } from "./registration.js";

export interface ConfigFile extends ConfigText {
  /** How it is named to the user. */
  label: string;
  /** Where it is once links are followed: users' settings often link into a dotfiles repository. */
  realPath: string;
  exists: boolean;
  values: JsonObject;
}

/** An assistant may keep its state in the same file, which then grows to many megabytes. */
const MAX_CONFIG_BYTES = 128 * 1024 * 1024;

/** The folder that a project's file must stay in. An assistant may read the file from the main work tree. */
export const findOwner = (path: string, root: string): string => (isInside(root, path) ? root : findMainRoot(root));

/**
 * Reads an assistant's settings file; one of a project is given with the project's `root`.
 * @throws {MemoryError} if it cannot be parsed, or is a link out of the project.
 */
export function readConfigFile(path: string, root?: string): ConfigFile {
  const label = root ? relative(root, path).replaceAll(sep, "/") : path;
  const realPath = resolveLinks(path);
  const top = root && findOwner(path, root);
  if (top && (!isInside(top, realPath) || isInside(join(top, ".git"), realPath)))
    throw new MemoryError("link", say.link(), { file: label });
  const text = readText(realPath, { label, limit: MAX_CONFIG_BYTES });
  const file = { path, label, realPath, exists: text !== undefined, text: text?.trim() ? text : emptyConfig(path) };
  return { ...file, values: located({ file: label }, () => parseConfig(file)) };
}
