// Reads the files of commits. A file's content is searched once, however many commits have it.

import { keyOfName, makeNameTest, mayHoldKind, type Sought } from "../../core/code-names.js";
import { addTo, groupBy } from "../../core/collections.js";
import type { Blobs } from "./blobs.js";
import { readChanges } from "./history.js";

/** Blobs by path, from the top of the work tree. */
export type Tree = ReadonlyMap<string, string>;
export type Version = { path: string; blob: string };

/** The files of several commits, kept as their differences. */
export interface Snapshots {
  paths: string[];
  /** Each content that a file has in any of `commits`. */
  versionsIn(commits: readonly string[]): Version[];
  blobAt(commit: string, path: string): string | undefined;
}

/** It is quickest if neighbours among `commits` are alike. */
export function readSnapshots(top: string, head: string, tree: Tree, commits: readonly string[]): Snapshots {
  const order = [...new Set([head, ...commits])];
  const places = new Map(order.map((commit, place) => [commit, place]));
  const timelines = new Map(Array.from(tree, ([path, blob]) => [path, [{ from: 0, blob }]]));
  const pairs = order.slice(1).map((commit, before) => `${commit} ${order[before]}`);
  for (const { commit, path, after } of readChanges(top, ["diff-tree"], pairs))
    addTo(timelines, path, { from: places.get(commit) as number, blob: after });
  return {
    paths: [...timelines.keys()].sort(),
    versionsIn(some) {
      const wanted = [...new Set(some)].map((commit) => places.get(commit) as number);
      return [...timelines].flatMap(([path, timeline]) =>
        timeline
          .filter(
            ({ from, blob }, at) =>
              blob && wanted.some((place) => from <= place && place < (timeline[at + 1]?.from ?? Infinity)),
          )
          .map(({ blob }) => ({ path, blob })),
      );
    },
    blobAt(commit, path) {
      const place = places.get(commit) as number;
      return timelines.get(path)?.findLast(({ from }) => from <= place)?.blob || undefined;
    },
  };
}

const IS_WORD_BYTE = Uint8Array.from({ length: 256 }, (_, byte) => Number(/\w/.test(String.fromCharCode(byte))));
const HASH_MASK = 2 ** 20 - 1;

/** The hashes of the words in `bytes` that `wanted` has a mark for. It takes as long for a thousand words as for one. */
function hashWords(bytes: Uint8Array, wanted?: Uint8Array): Set<number> {
  const found = new Set<number>();
  let hash = 0;
  for (let at = 0; at <= bytes.length; at++) {
    const byte = at < bytes.length ? (bytes[at] as number) : 0;
    if (IS_WORD_BYTE[byte]) hash = (Math.imul(hash, 131) + byte) | 0;
    else if (hash !== 0) {
      if (!wanted || wanted[hash & HASH_MASK]) found.add(hash);
      hash = 0;
    }
  }
  return found;
}

/** The `versions` that have each name, by its key. */
export function findHolders(
  blobs: Blobs,
  versions: readonly Version[],
  names: readonly Sought[],
): Map<string, Version[]> {
  const holders = new Map<string, Version[]>();
  if (names.length === 0) return holders;
  const wanted = new Uint8Array(HASH_MASK + 1);
  const searches = Array.from(new Map(names.map((name) => [keyOfName(name), name])), ([key, name]) => {
    const hashes = [...hashWords(Buffer.from(name.text))];
    for (const hash of hashes) wanted[hash & HASH_MASK] = 1;
    return { key, hashes, name };
  });
  const byFirstWord = groupBy(searches, ({ hashes }) => hashes[0] ?? 0);
  const tests = new Map<string, ReturnType<typeof makeNameTest>>();
  const kinds = [...new Set(names.map(({ kind }) => kind))];
  const byBlob = groupBy(
    versions.filter(({ path }) => kinds.some((kind) => mayHoldKind(kind, path))),
    ({ blob }) => blob,
  );
  blobs.visit(byBlob.keys(), (blob, bytes) => {
    const found = hashWords(bytes, wanted).add(0);
    let content: string | undefined;
    for (const { key, hashes, name } of [...found].flatMap((hash) => byFirstWord.get(hash) ?? [])) {
      if (!hashes.every((hash) => found.has(hash))) continue;
      content ??= bytes.toString();
      const test = tests.get(key) ?? makeNameTest(name);
      tests.set(key, test);
      for (const version of byBlob.get(blob) ?? []) if (test(content, version.path)) addTo(holders, key, version);
    }
  });
  return holders;
}
