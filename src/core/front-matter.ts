import type { ArchivedEntry } from "./entry.js";

/** Release 0.1.0 archived a rule file's front matter as if it had aged. */
export const isFrontMatter = ({ text = "", source, reason, imported }: Partial<ArchivedEntry>): boolean =>
  reason === "aged" &&
  source !== undefined &&
  imported === undefined &&
  text.startsWith("```yaml\n") &&
  /^(?:description|globs|alwaysApply|applyTo|paths|trigger|inclusion):/m.test(text) &&
  !/^(?:on|jobs|runs|steps|services|openapi|apiVersion|version):/m.test(text);
