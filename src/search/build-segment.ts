// Apart from segment.ts, since it is needed only after a file has changed.
import { isFrontMatter } from "../core/front-matter.js";
import { SECTIONS } from "../core/section.js";
import { listPathTerms } from "./entry-paths.js";
import { listQuoted, quoteTerm } from "./quoted.js";
import {
  dayNumber,
  hashTerm,
  type IndexedEntry,
  labelsOf,
  PINNED,
  RETIRED,
  shortIdNumber,
  termsOf,
  tokensOf,
  toRow,
} from "./segment.js";
import { findAcronyms, listWords, type Token, tokenize } from "./terms.js";

const encodeTraits = (entry: IndexedEntry): number =>
  SECTIONS.indexOf(entry.section) |
  (entry.pinned ? PINNED : 0) |
  ((entry.reason ?? "aged") === "aged" && !isFrontMatter(entry) ? 0 : RETIRED);

/** Where each of parts with these sizes starts, and where the last ends. */
function toOffsets(sizes: readonly number[]): number[] {
  const offsets = [0];
  for (const size of sizes) offsets.push((offsets.at(-1) as number) + size);
  return offsets;
}

function addPosting(postings: number[], number: number): void {
  const last = postings.length > 0 ? (postings[postings.length - 1] as number) : -1;
  if (last >> 8 !== number) postings.push((number << 8) | 1);
  else if ((last & 255) < 255) postings[postings.length - 1] = last + 1;
}

export function buildSegment(entries: readonly IndexedEntry[]): Buffer {
  const byTerm = new Map<number, number[]>();
  const listsByToken = new Map<string, number[][]>();
  function getList(term: string): number[] {
    const hash = hashTerm(term);
    let list = byTerm.get(hash);
    if (!list) {
      list = [];
      byTerm.set(hash, list);
    }
    return list;
  }
  function addToken(token: Token): number[][] {
    const lists = termsOf(token).map(getList);
    listsByToken.set(token.term, lists);
    return lists;
  }
  const lengths = entries.map((entry, number) => {
    const tokens = tokensOf(entry);
    // Iterators would cost milliseconds here.
    for (let at = 0; at < tokens.length; at++) {
      const token = tokens[at] as Token;
      const lists = listsByToken.get(token.term) ?? addToken(token);
      for (let next = 0; next < lists.length; next++) addPosting(lists[next] as number[], number);
    }
    for (const label of labelsOf(entry)) addPosting(getList(label), number);
    for (const { term } of findAcronyms(entry.text)) addPosting(getList(term), number);
    for (const term of listPathTerms(entry)) addPosting(getList(term), number);
    for (const quoted of listQuoted(entry.text)) {
      const term = quoteTerm(listWords(tokenize(quoted)), 0);
      if (term) addPosting(getList(term), number);
    }
    return tokens.length;
  });
  const terms = Int32Array.from(byTerm.keys()).sort();
  const lists = Array.from(terms, (hash) => byTerm.get(hash) as number[]);
  const starts = toOffsets(lists.map(({ length }) => length));
  const postings = new Int32Array(starts.at(-1) as number);
  for (let at = 0; at < lists.length; at++) postings.set(lists[at] as number[], starts[at]);
  const rows = entries.map(toRow);
  const columns = [
    [entries.length, terms.length, lengths.reduce((sum, length) => sum + length, 0)],
    terms,
    starts,
    postings,
    lengths,
    entries.map(({ date }) => (date ? dayNumber(date) : 0)),
    entries.map(encodeTraits),
    entries.map(({ id }) => shortIdNumber(id)),
    toOffsets(rows.map((row) => Buffer.byteLength(row))),
  ];
  const numbers = columns.map((column) => new Uint8Array(new Int32Array(column).buffer));
  return Buffer.concat([...numbers, Buffer.from(rows.join(""))]);
}
