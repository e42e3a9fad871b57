// Which files a source's rules are for, and when its tool loads them.
import { toProjectPath } from "../core/paths.js";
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
  // An entry's paths cannot exclude files.
  const included = globs.filter((glob) => !glob.startsWith("!"));
  if (included.length === 0 || included.some((glob) => ANY_FILE.test(glob)))
    return { paths: folder ? [folder] : [], isOnRequest };
  const paths = included.flatMap((glob) => {
    const isAtAnyDepth = folder && !glob.includes("/");
    const start = glob.startsWith(folder) ? "" : `${folder}${isAtAnyDepth ? "**/" : ""}`;
    return toProjectPath(start + glob.replace(/^\/+/, "")) || [];
  });
  return { paths: [...new Set(paths)], isOnRequest };
}
