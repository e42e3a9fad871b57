// Apart from segment.ts, since it is needed only after a file has changed.
import { isFrontMatter } from "../core/front-matter.js";
import { hashString } from "../core/hash.js";
import { SECTIONS } from "../core/section.js";
import { type Columns, type Indexer, joinColumn, type Renumbered } from "../store/build-index.js";
import { listPathTerms, makePathTest } from "./entry-paths.js";
import { listQuoted, quoteTerm } from "./quoted.js";
import {
  type Column,
  dayNumber,
  ENTRY_COLUMNS,
  type IndexedEntry,
  labelsOf,
  PINNED,
  type Question,
  RETIRED,
  searchedText,
  shortIdNumber,
  type Totals,
  termsOf,
  toRow,
} from "./segment.js";
import { listSieved, makeSieve } from "./sieve.js";
import { ACRONYM_TERM, findAcronyms, listWords, tokenize, visitTerms } from "./terms.js";

type Built = Columns<Column, Totals>;
/** A term's postings. */
type List = number[];

const encodeTraits = (entry: IndexedEntry): number =>
  SECTIONS.indexOf(entry.section) |
  (entry.pinned ? PINNED : 0) |
  ((entry.reason ?? "aged") === "aged" && !isFrontMatter(entry) ? 0 : RETIRED);

function addPosting(postings: List, number: number): void {
  const last = postings.length > 0 ? (postings[postings.length - 1] as number) : -1;
  if (last >> 8 !== number) postings.push((number << 8) | 1);
  else if ((last & 255) < 255) postings[postings.length - 1] = last + 1;
}

function addPostings(lists: readonly List[], number: number): void {
  // Iterators would cost milliseconds here.
  for (let at = 0; at < lists.length; at++) addPosting(lists[at] as List, number);
}

function memoize<T>(compute: (key: string) => T): (key: string) => T {
  const known = new Map<string, T>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) {
      value = compute(key);
      known.set(key, value);
    }
    return value;
  };
}

function buildSegment(entries: readonly IndexedEntry[], question?: Question): Built {
  const byTerm = new Map<number, List>(question?.terms.map((term) => [hashString(term), []]));
  function addList(hash: number): List {
    const list: List = [];
    byTerm.set(hash, list);
    return list;
  }
  /** Nothing for a term that the question lacks. */
  const findList = (hash: number): List | undefined => byTerm.get(hash) ?? (question ? undefined : addList(hash));
  const findLists = (terms: readonly string[]): List[] =>
    terms.map((term) => findList(hashString(term))).filter((list) => list !== undefined);
  const readWord = memoize((term) => findLists(termsOf({ term, kind: "word" })));
  // No token reaches across a space, and most of what stands between two comes again and again.
  const readPiece = memoize((text) => {
    const lists: List[] = [];
    visitTerms(text, {
      word: (term) => lists.push(...readWord(term)),
      cjk(start, end) {
        const list = findList(hashString(text, start, end));
        if (list) lists.push(list);
      },
    });
    return lists;
  });
  const sieve = question && makeSieve(question.terms);
  const listPieces = (text: string): string[] => (sieve ? listSieved(text, sieve) : text.split(" "));
  const readQuoted = memoize((quoted) =>
    listPieces(quoted).length > 0 ? findLists([quoteTerm(listWords(tokenize(quoted)), 0) ?? []].flat()) : [],
  );
  const readDate = memoize((date) => ({ day: dayNumber(date), lists: findLists(labelsOf({ tags: [], date })) }));
  const asksFor = (mark: string): boolean => question?.terms.some((term) => term.startsWith(mark)) ?? true;
  const [needsAcronyms, needsQuotes] = [asksFor(ACRONYM_TERM), asksFor('"')];
  const needsPaths = question ? makePathTest(question.paths) : () => true;

  const makeColumn = (): Int32Array => new Int32Array(entries.length);
  const [lengths, days, traits, shortIds] = [makeColumn(), makeColumn(), makeColumn(), makeColumn()];
  function addEntry(entry: IndexedEntry, number: number): void {
    const { text, tags, date } = entry;
    const searched = searchedText(entry);
    const pieces = listPieces(searched);
    for (let at = 0; at < pieces.length; at++) addPostings(readPiece(pieces[at] as string), number);
    if (date) addPostings(readDate(date).lists, number);
    if (tags.length > 0) addPostings(findLists(labelsOf({ tags, date: null })), number);
    if (needsAcronyms) addPostings(findLists(findAcronyms(text).map(({ term }) => term)), number);
    // A prompt that repeats a quotation has its words too.
    if (needsQuotes && pieces.length > 0)
      for (const quoted of listQuoted(text)) addPostings(readQuoted(quoted), number);
    if (needsPaths(entry))
      for (const hash of listPathTerms(entry).map((term) => hashString(term)))
        addPosting(byTerm.get(hash) ?? addList(hash), number);
    lengths[number] = Buffer.byteLength(searched);
    days[number] = date ? readDate(date).day : 0;
    traits[number] = encodeTraits(entry);
    shortIds[number] = shortIdNumber(entry.id);
  }
  entries.forEach(addEntry);
  return { columns: { lengths, days, traits, shortIds, ...packLists(byTerm) }, facts: sumUp(lengths) };
}

const sumUp = (lengths: Int32Array): Totals => ({ totalLength: lengths.reduce((sum, length) => sum + length, 0) });

type Postings = Record<"terms" | "starts" | "postings", Int32Array>;

function packLists(byTerm: ReadonlyMap<number, List>): Postings {
  const terms = Int32Array.from(byTerm.keys()).sort();
  const lists = Array.from(terms, (hash) => byTerm.get(hash) as List);
  const starts = new Int32Array(terms.length + 1);
  for (let at = 0; at < lists.length; at++) starts[at + 1] = (starts[at] as number) + (lists[at] as List).length;
  const postings = new Int32Array(starts.at(-1) as number);
  for (let at = 0; at < lists.length; at++) postings.set(lists[at] as List, starts[at]);
  return { terms, starts, postings };
}

type Part = Renumbered<Column, Totals>;

/** A part's postings under their entries' new numbers. Those of an entry that has gone are negative. */
function renumberPostings({ index, numbers }: Part): Postings {
  const postings = index.read("postings").slice();
  for (let at = 0; at < postings.length; at++) {
    const posting = postings[at] as number;
    postings[at] = ((numbers[posting >> 8] as number) << 8) | (posting & 255);
  }
  return { terms: index.read("terms"), starts: index.read("starts"), postings };
}

function mergePostings(a: Postings, b: Postings): Postings {
  const terms = new Int32Array(a.terms.length + b.terms.length);
  const starts = new Int32Array(terms.length + 1);
  const postings = new Int32Array(a.postings.length + b.postings.length);
  let count = 0;
  for (let termA = 0, termB = 0, atA = 0, atB = 0, end = 0; termA < a.terms.length || termB < b.terms.length; ) {
    const isA =
      termB === b.terms.length || (termA < a.terms.length && (a.terms[termA] as number) <= (b.terms[termB] as number));
    const term = (isA ? a.terms[termA] : b.terms[termB]) as number;
    const endA = a.starts[isA ? ++termA : termA] as number;
    const endB = b.starts[termB < b.terms.length && b.terms[termB] === term ? ++termB : termB] as number;
    while (atA < endA || atB < endB) {
      const takesA = atB === endB || (atA < endA && (a.postings[atA] as number) < (b.postings[atB] as number));
      const posting = (takesA ? a.postings[atA++] : b.postings[atB++]) as number;
      if (posting >= 0) postings[end++] = posting;
    }
    if (end === starts[count]) continue;
    terms[count] = term;
    starts[++count] = end;
  }
  return {
    terms: terms.subarray(0, count),
    starts: starts.subarray(0, count + 1),
    postings: postings.subarray(0, starts[count]),
  };
}

function joinSegments(old: Part, fresh: Part, size: number): Built {
  const own = Object.fromEntries(ENTRY_COLUMNS.map((column) => [column, joinColumn([old, fresh], column, size)]));
  const columns = { ...own, ...mergePostings(renumberPostings(old), renumberPostings(fresh)) } as Built["columns"];
  return { columns, facts: sumUp(columns.lengths) };
}

export const indexer: Indexer<Column, Totals, Question> = { build: buildSegment, join: joinSegments, toRow };
