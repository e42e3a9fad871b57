// Tells which archive files may hold an entry, so that only those are parsed.
import { addTo } from "../core/collections.js";
import { findSpellings, normalize } from "../core/normalize.js";
import type { CataloguedFile } from "./catalogue.js";

/** Past this many look-ups, a table of all ids or texts beats a scan for each. */
const SCANS_BEFORE_TABLE = 32;

type Search = (key: string) => CataloguedFile[];

/** Answers by `scan` at first, and then from a table of each file's `listKeys`. */
function makeSearch(
  catalogue: readonly CataloguedFile[],
  scan: Search,
  listKeys: (item: CataloguedFile) => string[],
): Search {
  const answers = new Map<string, CataloguedFile[]>();
  let table: Map<string, CataloguedFile[]> | undefined;
  return (key) => {
    if (!answers.has(key) && answers.size < SCANS_BEFORE_TABLE) answers.set(key, scan(key));
    const answer = answers.get(key);
    if (answer) return answer;
    if (!table) {
      table = new Map();
      for (const item of catalogue) for (const own of new Set(listKeys(item))) addTo(table, own, item);
    }
    return table.get(key) ?? [];
  };
}

/**
 * Finds the files with an id or a former id that starts with `prefix`. Where ids have yet to be made, `findText` may
 * give the text that has this id, and they are then made only for the files that hold it.
 */
export function makeFileFinder(
  catalogue: readonly CataloguedFile[],
): (prefix: string, findText?: (id: string) => string | undefined) => string[] {
  function scanIds(prefix: string, items = catalogue): CataloguedFile[] {
    const wanted = Buffer.from(`\t${prefix}`);
    return items.filter((item) => item.data.includes(wanted));
  }
  const scanFiles = (prefix: string): CataloguedFile[] =>
    catalogue[0]?.skimmed ? catalogue.filter(({ skimmed }) => skimmed?.hasId(prefix)) : scanIds(prefix);
  function scanTexts(text: string): CataloguedFile[] {
    const spellings = findSpellings(text);
    return catalogue.filter(({ skimmed }) => skimmed?.mayHold(spellings));
  }
  const byId = makeSearch(catalogue, scanFiles, ({ data }) => data.toString("latin1").match(/(?<=\t)\w+/g) ?? []);
  const byText = makeSearch(catalogue, scanTexts, ({ skimmed }) => skimmed?.listTexts().map(normalize) ?? []);
  return (prefix, findText) => {
    const text = catalogue[0]?.skimmed && findText?.(prefix);
    const found = text ? scanIds(prefix, byText(normalize(text))) : (prefix.length < 12 ? scanFiles : byId)(prefix);
    return found.map(({ file }) => file);
  };
}
