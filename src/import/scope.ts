// Which files a source's rules are for, and when its tool loads them.
import { mayOverlap } from "../core/path-overlap.js";
import { listExcluded, toProjectPath, withoutExclusions } from "../core/paths.js";
import type { FrontMatter } from "./front-matter.js";

export interface Scope {
  /** Empty for the whole project. */
  paths: string[];
  /** Its tool loads it only when a person or the model asks. */
  isOnRequest: boolean;
}

const IN_PACKAGE =
  /^(?:(.*?\/)\.(?:claude|cursor|windsurf)\/(?:rules\/.+|rules|CLAUDE\.md)|([^.].*\/)(?:CLAUDE|AGENTS|AGENTS\.override|GEMINI)\.md)$/;
const ANY_FILE = /^[*/]*$/;

/** The folder, ending in `/`, whose own instructions or rules the project's file `name` holds. Else empty. */
export function packageOf(name: string): string {
  const [, ofRules, ofInstructions] = IN_PACKAGE.exec(name) ?? [];
  return ofRules ?? ofInstructions ?? "";
}

export function readScope(name: string, folder: string, about: FrontMatter): Scope {
  const { trigger, alwaysApply, isPresent } = about;
  // Windsurf's trigger and Cursor's alwaysApply overrule any globs.
  const globs = alwaysApply || trigger === "always_on" ? [] : about.globs;
  const needsGlobs = trigger === "glob" || (isPresent && !trigger && /\.mdc$|\.instructions\.md$/i.test(name));
  const isOnRequest =
    trigger === "manual" || trigger === "model_decision" || (needsGlobs && !alwaysApply && globs.length === 0);
  const place = (glob: string): string | [] => {
    const isAtAnyDepth = folder && !glob.includes("/");
    const start = glob.startsWith(folder) ? "" : `${folder}${isAtAnyDepth ? "**/" : ""}`;
    return toProjectPath(start + glob.replace(/^\/+/, "")) || [];
  };
  const included = withoutExclusions(globs);
  const isForAll = included.length === 0 || included.some((glob) => ANY_FILE.test(glob));
  const named = isForAll ? [folder].filter(Boolean) : included.flatMap(place);
  const excluded = listExcluded(globs).flatMap(place);
  return { paths: [...new Set([...named, ...excluded.map((path) => `!${path}`)])], isOnRequest };
}

/** The paths of a text that holds in each of `scopes`. One's exclusion goes where another may take those files in. */
export function joinScopes(scopes: readonly string[][]): string[] {
  const included = scopes.map(withoutExclusions);
  const named = included.some((paths) => paths.length === 0) ? [] : included.flat();
  const excluded = scopes.flatMap(listExcluded).filter((path) => scopes.every((scope) => !mayOverlap(scope, [path])));
  return [...new Set([...named, ...excluded.map((path) => `!${path}`)])];
}
