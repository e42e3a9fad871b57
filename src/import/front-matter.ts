/** What rule files and Claude's auto memory say about themselves. */
export interface FrontMatter {
  name?: string;
  description?: string;
  /** Of Claude's auto memory: user, feedback, project or reference. */
  type?: string;
  /** The files that its rules are for, if not all. */
  scope?: string;
}

/** Reads by line, since Cursor writes `globs: *.ts`, which is not YAML. */
export function readFrontMatter(lines: readonly string[]): FrontMatter {
  const values = new Map<string, string[]>();
  let current: string[] = [];
  for (const line of lines.slice(1, -1)) {
    const [, key, rest = line] = /^(\w+|\s+type):(.*)$/.exec(line) ?? [];
    if (key) current = [];
    if (key) values.set(key.trim().toLowerCase(), current);
    const value = rest.trim().replace(/^(?:- |[>|][-+]?$|\[\]$|null$)/, "");
    if (value) current.push(value.replace(/^(["'])(.*)\1$/, "$2"));
  }
  const get = (key: string, separator = " "): string | undefined => values.get(key)?.join(separator) || undefined;
  const scope = (get("globs", ", ") ?? get("applyto", ", ") ?? get("paths", ", "))?.replace(/^\[|\]$|["']/g, "");
  const isForAll = get("alwaysapply")?.toLowerCase() === "true" || /^[*/]*$/.test(scope ?? "");
  const type = get("type")?.toLowerCase();
  return { name: get("name"), description: get("description"), type, scope: isForAll ? undefined : scope };
}
