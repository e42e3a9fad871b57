import type { ArchivedEntry } from "../core/entry.js";
import { ARCHIVE_FOLDER } from "../core/store.js";
import { hasCjk, printable } from "../core/text.js";
import { say as common } from "../messages/core.js";
import { say } from "../messages/format.js";
import type { Language } from "../messages/language.js";

export interface ArchiveSummary {
  /** Such as `archive/2027-01-02-archive-f3a91c07.md`. */
  file: string;
  count: number;
  topics: string[];
}

/** The index counts towards the memory's lines, so only the latest files get a line, and the next few a link. */
export const FILES_WITH_TOPICS = 3;
const FILES_WITH_LINKS = 12;
const TOPICS = 4;

export const isIndexLine = (text: string): boolean => /^\[[^\]\n]*\]\((?:\.\/)?archive\/[^\n]*$/.test(text);

/** Whether a line of the index in this memory has topics. */
export const namesAgedEntries = (source: string): boolean => /\]\((?:\.\/)?archive\/[^)\s]*\) \d+ \S+: /.test(source);

/** The paths, from the memory folder, that a line of the index links to. */
export const linkedFiles = (line: string): string[] =>
  Array.from(line.matchAll(/\]\((?:\.\/)?(archive\/[^)\s]*)\)/g), ([, path = ""]) =>
    path.replace(/%(20|28|29)/g, decodeURIComponent),
  );

/** Names the latest aged entries. Replaced and removed ones are no longer true, so they are only counted. */
export function topicsOf(entries: readonly ArchivedEntry[]): string[] {
  const topics = new Set<string>();
  for (const { reason, tags, group, text } of entries.toReversed()) {
    if (topics.size === TOPICS) break;
    const topic = reason === "aged" && openingWords(tags[0] ?? group ?? text);
    if (topic) topics.add(topic);
  }
  return [...topics];
}

/** The start of a secret in the index would escape every scan, so a topic ends where a value might begin. */
const VALUE =
  /(?<=(?:pass|pw|secret|key|token|bearer|basic|login|credential|mysql|curl|redis)[a-z]{0,8}|密码|[密秘]钥|令牌|口令|パスワード)(?![a-z])(?=.{0,30}[\d:=：!@#$%&"'`])|:\/\/|:(?=\S*@)|(?<![\w+/.-])(?=[\w+/.-]*\d)[\w+/.-]{16}|[a-z]{20}/i;

function openingWords(text: string): string {
  const start = printable(text.slice(0, 200));
  const words = start
    .split(VALUE, 1)
    .join("")
    .replace(/[`*_<>[\]|#\\]/g, "")
    .trim()
    .split(/\s+/);
  const opening = words.slice(0, 3).join(" ");
  return Array.from(opening)
    .slice(0, hasCjk(opening) ? 8 : 28)
    .join("")
    .replace(/[\s.,:;。，：；]+$/, "");
}

/** The index's lines for `files`, which come oldest first. */
export function renderIndex(files: readonly ArchiveSummary[], language: Language): string[] {
  const count = (total: number): string => common.entries({ count: total })[language];
  const link = ({ file }: ArchiveSummary): string => {
    const label = file.slice(ARCHIVE_FOLDER.length + 1).replace(/-archive|(?:-[a-f][0-9a-f]{7})?\.md$|[[\]]/g, "");
    return `[${label}](${file.replace(/[ ()]/g, (character) => `%${character.charCodeAt(0).toString(16)}`)})`;
  };
  const latest = files.toReversed();
  const lines = latest.slice(0, FILES_WITH_TOPICS).map((summary) => {
    const topics = summary.topics.length > 0 ? `: ${summary.topics.join("; ")}` : "";
    return `- ${link(summary)} ${count(summary.count)}${topics}`;
  });
  const linked = latest.slice(FILES_WITH_TOPICS, FILES_WITH_TOPICS + FILES_WITH_LINKS);
  if (linked.length > 0)
    lines.push(`- ${linked.map((summary) => `${link(summary)} ${count(summary.count)}`).join(", ")}`);
  const older = latest.slice(FILES_WITH_TOPICS + FILES_WITH_LINKS);
  const total = older.reduce((sum, summary) => sum + summary.count, 0);
  if (older.length > 0) lines.push(`- [${say.olderFiles()[language]}](${ARCHIVE_FOLDER}/) ${count(total)}`);
  return lines;
}
