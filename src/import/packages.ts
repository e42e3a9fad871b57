import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "../core/errors.js";
import { MEMORY_FOLDER } from "../core/store.js";
import { workTreeTop } from "../store/locate.js";
import { gitRecords, unlessGitFails } from "../store/run-git.js";
import { packageOf } from "./scope.js";

/** Folders whose instructions are other people's, or only data. */
const FOREIGN =
  /^(?:\..*|node_modules|bower_components|site-packages|venv|Pods|vendor(?:s|ed)?|(?:third|3rd)[-_]?party|(?:.*[-_.])?fixtures?_*|test[-_]?data|__(?:mocks|snapshots)__|templates)$/i;

/** The files at `places` in `root` and its packages, as names from `root`. Git knows what is ignored, and is quick. */
export function listPlacedFiles(root: string, places: readonly string[]): string[] {
  const pathspecs = places.flatMap((place) => [`:(glob)**/${place}`, `:(glob)**/${place}/**`]);
  const args = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", ...pathspecs];
  const names = (workTreeTop(root) && unlessGitFails(() => gitRecords(root, args))) || walk(root, "", places);
  return [...new Set(names)].filter((name) => isOwnFolder(root, packageOf(name))).sort();
}

function isOwnFolder(root: string, folder: string): boolean {
  const parts = folder.split("/").slice(0, -1);
  return parts.every(
    (part, at) => !FOREIGN.test(part) && !existsSync(join(root, ...parts.slice(0, at + 1), MEMORY_FOLDER)),
  );
}

/** Outside git nothing marks build output or a folder of many projects, so the search stays shallow. */
const MAX_DEPTH = 3;

function walk(root: string, folder: string, places: readonly string[], depth = 0): string[] {
  const children = attempt(() => readdirSync(join(root, folder), { withFileTypes: true })) ?? [];
  if (folder && children.some(({ name }) => name === ".git")) return [];
  const own = places.map((place) => folder + place).filter((name) => existsSync(join(root, name)));
  const below = children.filter((child) => depth < MAX_DEPTH && child.isDirectory() && !FOREIGN.test(child.name));
  return [...own, ...below.flatMap(({ name }) => walk(root, `${folder}${name}/`, places, depth + 1))];
}
