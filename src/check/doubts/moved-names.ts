// "`KeyHandler` owns a `StdinBuffer`" is in doubt once the buffer has left the claim's files, though its line lives on.

import { keyOfName, makeNameTest, type Name } from "../../core/code-names.js";
import type { Grounds } from "./grounds.js";
import { type Search, traceLosses } from "./losses.js";
import type { Comparison, Place } from "./places.js";
import type { Target } from "./target.js";

/** The key of a name's place among the claim's own files. */
const ownKey = (name: Name): string => `own ${keyOfName(name)}`;

const listOwnNames = ({ names, line }: Grounds): Grounds["names"] => (line ? [] : names.filter(({ isOwn }) => isOwn));

/** Notes where in its claim's files each name is, or the commit that took it from them. The files must be loaded. */
export function locateOwnNames(target: Target, comparisons: readonly Comparison[]): void {
  const lost = new Map<Search, Place>();
  for (const { grounds, places, commit } of comparisons) {
    const names = listOwnNames(grounds);
    if (names.length < (grounds.namesItsFile ? 1 : 2)) continue;
    for (const name of names) {
      const test = makeNameTest(name);
      const files = grounds.files.filter((file) => {
        const text = target.blobs.textOf(target.blobOf(file));
        return text === undefined || test(text, file);
      });
      const place = files.length > 0 ? { files } : { files: name.files, seenIn: commit, ...places[ownKey(name)] };
      places[ownKey(name)] = place;
      const { files: [file] = [], seenIn, lostIn } = place as Place;
      // A file that is gone is judged as a path, and a name that is gone as a name.
      const hasMoved = file && place.files.every(target.blobOf) && !places[keyOfName(name)]?.seenIn;
      if (hasMoved && seenIn && lostIn === undefined)
        lost.set({ file, commit: seenIn, test, mayHold: () => false }, place);
    }
  }
  const fates = traceLosses(target, [...lost.keys()]);
  const listAdded = (search: Search): { path: string; after: string }[] => {
    const lostIn = fates.get(search)?.lostIn;
    const changes = lostIn === undefined ? [] : target.history.changesIn([lostIn]);
    return changes.filter(({ path, before }) => !before.some(Boolean) && target.isOwnSource(path));
  };
  target.blobs.load([...lost.keys()].flatMap(listAdded).map(({ after }) => after));
  for (const [search, place] of lost) {
    place.lostIn = fates.get(search)?.lostIn;
    place.isSplit = listAdded(search).some(({ path, after }) => search.test(target.blobs.textOf(after) ?? "", path));
  }
}

/** The key of the place of a name that has left the file that the claim states, or left another of its names behind. */
export function findMovedName({ grounds, places }: Comparison): string | undefined {
  const names = listOwnNames(grounds);
  const hasNameLeft = names.some((name) => !places[ownKey(name)]?.seenIn);
  const moved = names.find((name) => {
    const { lostIn, isSplit } = places[ownKey(name)] ?? {};
    if (lostIn === undefined || places[keyOfName(name)]?.seenIn) return false;
    return grounds.namesItsFile || (hasNameLeft && !isSplit);
  });
  return moved && ownKey(moved);
}
