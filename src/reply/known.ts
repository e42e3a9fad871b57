import { shortId } from "../core/entry.js";
import { removeLabel } from "../core/label.js";
import { looseKey } from "../core/loose-key.js";
import type { MemoryDocument } from "../format/document.js";
import { ECHOED_ID, type Echo, WARNING_MARK, withoutEcho } from "./echo.js";
import { BULLET } from "./fences.js";

/** What the memory already says, by loose key. Text that is there is never left out of a rewrite. */
export interface Known {
  entries: ReadonlySet<string>;
  lines: ReadonlySet<string>;
  /** Its lines as they are spelled, without bullets. */
  exactLines: ReadonlySet<string>;
  groups: ReadonlySet<string | undefined>;
  /** Each entry's short id. */
  ids: ReadonlySet<string>;
}

export function knownText({ entries }: MemoryDocument): Known {
  const texts = entries.map(({ text }) => text);
  const keys = new Set(texts.map(looseKey));
  const lines = texts.filter((text) => text.includes("\n")).flatMap((text) => text.split("\n").map(looseKey));
  return {
    entries: keys,
    exactLines: new Set(texts.flatMap((text) => text.split("\n").map((line) => line.replace(BULLET, "")))),
    lines: new Set([...keys, ...lines]),
    groups: new Set(entries.map(({ group }) => group)),
    ids: new Set(entries.map(({ id }) => shortId(id))),
  };
}

/** Without its backticks, `{paths: Makefile}` is a label only after a stored text. */
const ANY_PATHS = /\s\{paths: [^{}]{1,1000}\}(?: \(⚠ [^\n]{0,1000}\))?$/;

/** The stored entry that `given` repeats. As little as possible is taken off, since a fact may end as a label or a mark does. */
export function findKnown(given: string, { entries }: Known): Echo | undefined {
  const echo = withoutEcho(given);
  const rest = echo.echoedId ? given.replace(ECHOED_ID, "") : given;
  const longer = /[}⚠]/.test(rest)
    ? [rest, rest.replace(WARNING_MARK, ""), removeLabel(rest), rest.replace(ANY_PATHS, "")]
    : [];
  const text = [...longer, echo.text].find((text) => entries.has(looseKey(text)));
  return text === undefined ? undefined : { ...echo, text };
}
