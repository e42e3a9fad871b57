import type { Entry } from "../core/entry.js";
import type { Metadata } from "../core/metadata.js";
import { formatMetadata, parseMetadata } from "./comment.js";
import { asItem, dedent, fenceOf } from "./lines.js";

export type EntrySource = Metadata & Pick<Entry, "text"> & { marker: string };

const BULLET = /^( {0,3})([-*+•●◦▪]|\d{1,9}[.)])(?:( {1,4})(?! )|[ \t\u00a0\u3000]|$)/;

/** Splits the lines of one block into its bullet, its text and its metadata. */
export function readEntry(lines: readonly string[], isItem: boolean): EntrySource {
  const { bare, comment } = detachComment(lines);
  const bullet = isItem ? BULLET.exec(bare[0] ?? "") : null;
  const width = bullet?.[0].length ?? 0;
  let text = (bare[0] ?? "").slice(width);
  for (let row = 1; row < bare.length; row++) text += `\n${dedent(bare[row] as string, width)}`;
  // Copying objects would be most of the time that a large archive takes to read.
  const entry = parseMetadata(comment ?? "") as EntrySource;
  entry.text = isItem ? text.trim() : text.trimEnd();
  entry.marker = bullet?.[2] ?? "";
  return entry;
}

export function trailingComment(line: string): { before: string; comment: string } | undefined {
  const trimmed = line.trimEnd();
  const open = trimmed.endsWith("-->") ? trimmed.lastIndexOf("<!--") : -1;
  if (open < 0 || trimmed.indexOf("-->", open + 4) !== trimmed.length - 3) return undefined;
  return { before: trimmed.slice(0, open).trimEnd(), comment: trimmed.slice(open + 4, -3) };
}

/** The comment ends the entry's last line or, as people also write it, its first. */
function detachComment(lines: readonly string[]): { bare: string[]; comment?: string; row?: number } {
  const last = trailingComment(lines.at(-1) ?? "");
  const found = last ?? trailingComment(lines[0] ?? "");
  if (!found) return { bare: [...lines] };
  const row = last ? lines.length - 1 : 0;
  const { before, comment } = found;
  return before ? { bare: lines.with(row, before), comment, row } : { bare: lines.toSpliced(row, 1), comment };
}

function attachComment(bare: readonly string[], metadata: Metadata, indent: string, row?: number): string[] {
  const inside = formatMetadata(metadata);
  // Text that ends in a comment of its own needs one after it, or that would be read as the metadata.
  if (!inside && detachComment(bare).comment === undefined) return [...bare];
  const comment = inside ? `<!-- ${inside} -->` : "<!-- -->";
  const target = row ?? (bare.length === 1 && !fenceOf(bare[0]?.slice(indent.length) ?? "") ? 0 : undefined);
  return target === undefined
    ? [...bare, indent + comment]
    : bare.with(target, `${bare[target]?.trimEnd()} ${comment}`);
}

export function renderEntry(entry: Entry, bullet: string): string[] {
  const marker = entry.marker ?? bullet;
  if (!marker) return attachComment(entry.text.split("\n"), entry, "");
  return attachComment(asItem(marker, entry.text), entry, " ".repeat(marker.length + 1));
}

/** The same lines with other metadata. */
export function replaceMetadata(lines: readonly string[], entry: Entry): string[] {
  const { bare, row } = detachComment(lines);
  const width = entry.marker ? (BULLET.exec(bare[0] ?? "")?.[0].length ?? 0) : 0;
  return attachComment(bare, entry, " ".repeat(width), row);
}
