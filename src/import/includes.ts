// The files that sources take in with `@path`.
import { realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { attempt } from "../core/errors.js";
import { MAX_INPUT_BYTES } from "../core/limits.js";
import { isInside, MEMORY_FOLDER, type Store } from "../core/store.js";
import { findIncludes } from "../format/includes.js";
import { splitLines } from "../format/lines.js";
import { readText } from "../store/files.js";
import { findSourceFile } from "../store/sources.js";
import { nameFrom } from "./discover.js";
import { readFrontMatter } from "./front-matter.js";
import { passOverIgnored } from "./ignored.js";
import { readPassages } from "./passages.js";
import { packageOf, readScope } from "./scope.js";
import type { Source } from "./source.js";

/** As many as Claude Code follows. */
const MAX_DEPTH = 5;

/** `sources`, then the files that they include, of which some are only to be named. */
export function addIncluded(store: Store, sources: readonly Source[]): Source[] {
  const identify = (source: Source): unknown => (source.path ? realpathSync.native(source.path) : source);
  const all = new Map(sources.map((source) => [identify(source), source]));
  const given = new Set(all.keys());
  let latest = sources;
  for (let depth = 0; depth < MAX_DEPTH && latest.length > 0; depth++) {
    const included = latest.filter(({ passedOver }) => !passedOver).flatMap((source) => listIncluded(store, source));
    const fresh: Source[] = [];
    for (const source of store.root ? passOverIgnored(store, store.root, included) : included) {
      const key = identify(source);
      // One file may include it for some files only, and another for all.
      if (given.has(key) || (all.has(key) && !all.get(key)?.passedOver)) continue;
      all.set(key, source);
      fresh.push(source);
    }
    latest = fresh;
  }
  return [...all.values()];
}

/** Whoever reads the source to import it says what is wrong with it. */
const readOrEmpty = (path: string): string =>
  attempt(() => readText(path, { label: path, limit: MAX_INPUT_BYTES })) ?? "";

function listIncluded(store: Store, { name, path, origin }: Source): Source[] {
  if (!path || /\.jsonl?$/i.test(name)) return [];
  const text = readOrEmpty(path);
  return findIncludes(text).flatMap((written): Source | [] => {
    const target = written.startsWith("~/") ? join(homedir(), written.slice(2)) : resolve(dirname(path), written);
    if (!attempt(() => statSync(target).isFile())) return [];
    const own = store.root && !origin && isInside(store.root, target) ? nameFrom(store.root, target) : undefined;
    const parts = realpathSync.native(target).split(/[\\/]/);
    if (parts.includes(".git") || parts.includes(MEMORY_FOLDER)) return [];
    if (!own || !findSourceFile(store, own)) return { name: written, path: target, passedOver: "outside" };
    const source = { name: own, path: target };
    if (own.endsWith(".local.md")) return { ...source, passedOver: "local" };
    // A file has one scope, whoever includes it, so that importing it alone gives the same entries.
    const scope = describeScope(name, text);
    const keepsScope = scope === "" || scope === describeScope(own, readOrEmpty(target));
    return keepsScope ? source : { ...source, passedOver: "scoped" };
  });
}

/** Empty for a file that always holds, in the whole project. */
function describeScope(name: string, text: string): string {
  const about = readFrontMatter(readPassages(splitLines(text), new Map()).frontMatter);
  const { paths, isOnRequest } = readScope(name, packageOf(name), about);
  return [...paths, ...(isOnRequest ? ["on request"] : [])].join("\n");
}
