import { splitPaths } from "../core/paths.js";

/** What rule files and Claude's auto memory say about themselves. */
export interface FrontMatter {
  isPresent: boolean;
  name?: string;
  description?: string;
  /** Of Claude's auto memory: user, feedback, project or reference. */
  type?: string;
  /** Cursor's and Windsurf's `globs`, Copilot's `applyTo` or Claude's `paths`. */
  globs: string[];
  /** Cursor's. */
  alwaysApply: boolean;
  /** Windsurf's: always_on, glob, model_decision or manual. */
  trigger?: string;
}

/** Reads by line, since Cursor writes `globs: *.ts`, which is not YAML. */
export function readFrontMatter(lines: readonly string[]): FrontMatter {
  const values = new Map<string, string[]>();
  let current: string[] = [];
  for (const line of lines.slice(1, -1)) {
    const [, key, rest = line] = /^(\w+|\s+type):(.*)$/.exec(line) ?? [];
    if (key) {
      current = [];
      values.set(key.trim().toLowerCase(), current);
    }
    const value = rest.trim().replace(/^(?:- |[>|][-+]?$|\[\]$|null$)/, "");
    if (value) current.push(value.replace(/^(["'])(.*)\1$/, "$2"));
  }
  const get = (key: string): string | undefined => values.get(key)?.join(" ") || undefined;
  const getList = (key: string): string[] => {
    const uncommented = (values.get(key) ?? []).map((value) => value.replace(/(?:^|\s)#.*/, ""));
    const list = uncommented.join(",").replace(/^\[(?=\s*["',]|.*\]\s*$)(.*)\]\s*$/, "$1");
    return splitPaths(list).flatMap((item) => item.replace(/["']/g, "").trim() || []);
  };
  const getWord = (key: string): string | undefined => getList(key)[0]?.toLowerCase();
  return {
    isPresent: lines.length > 0,
    name: get("name"),
    description: get("description"),
    type: getWord("type"),
    globs: ["globs", "applyto", "paths"].flatMap(getList),
    alwaysApply: getWord("alwaysapply") === "true",
    trigger: getWord("trigger"),
  };
}
