import type { Change } from "../core/change.js";
import { type Resemblance, resemblances } from "../core/contradictions.js";
import { shortId } from "../core/entry.js";
import { excerpt, isLong } from "../core/text.js";
import type { MemoryDocument } from "../format/document.js";

const MOST_NAMED = 5;

/** What a receipt says about the entries that were just written. */
export function adviceOn(changes: readonly Change[], { entries }: MemoryDocument): string[] {
  const written = new Set(
    changes.filter(({ kind }) => ["added", "updated", "restored"].includes(kind)).map(({ entry }) => entry.id),
  );
  const news = entries.filter(({ id }) => written.has(id));
  const long = news.filter(({ section, text }) => section !== "summary" && isLong(text)).map(({ id }) => shortId(id));
  const named = `${long.slice(0, MOST_NAMED).join(", ")}${long.length > MOST_NAMED ? "…" : ""}`;
  return [
    ...resemblances(entries, news).slice(0, MOST_NAMED).map(describe),
    ...(long.length > 0
      ? [`Long: ${named}. An entry of up to 30 words or 50 Chinese characters is easier to keep true.`]
      : []),
  ];
}

/** `given` on one line, as one word of a shell command. */
export function shellQuoted(given: string): string {
  const text = given.replace(/\s+/g, " ");
  return /["$`\\!%]/.test(text) ? `'${text.replaceAll("'", "'\\''")}'` : `"${text}"`;
}

const describe = ({ older, newer }: Resemblance): string =>
  `${shortId(newer.id)} resembles ${shortId(older.id)}: ${excerpt(older.text)}\n  To replace that one: claude-mem update ${shortId(older.id)} ${shellQuoted(newer.text)}`;
