// Tells which archive files may hold an entry, so that only those are parsed.
import { addTo } from "../core/collections.js";
import { ID_LENGTH } from "../core/id.js";
import { findSpellings, normalize } from "../core/normalize.js";
import type { CataloguedFile } from "./catalogue.js";

/** Past this many look-ups, a table of all ids or texts beats a scan for each. */
const SCANS_BEFORE_TABLE = 32;

type Search = (value: string) => CataloguedFile[];

/** Answers by `scan` at first, and then from a table of each file's `listValues`, in which `toKey` makes them equal. */
function makeSearch(
  catalogue: readonly CataloguedFile[],
  scan: Search,
  listValues: (item: CataloguedFile) => string[],
  toKey: (value: string) => string = String,
): Search {
  const answers = new Map<string, CataloguedFile[]>();
  let table: Map<string, CataloguedFile[]> | undefined;
  return (value) => {
    if (!answers.has(value) && answers.size < SCANS_BEFORE_TABLE) answers.set(value, scan(value));
    const answer = answers.get(value);
    if (answer) return answer;
    if (!table) {
      table = new Map();
      for (const item of catalogue) for (const key of new Set(listValues(item).map(toKey))) addTo(table, key, item);
    }
    return table.get(toKey(value)) ?? [];
  };
}

const listTexts = ({ skimmed }: CataloguedFile): string[] => skimmed?.read().entries.map(({ text }) => text) ?? [];

function keepListingId(items: readonly CataloguedFile[], prefix: string): CataloguedFile[] {
  const wanted = Buffer.from(`\t${prefix}`);
  return items.filter((item) => item.data.includes(wanted));
}

/**
 * Finds the files with an id or a former id that starts with `prefix`. Where ids have yet to be made, `findText` may
 * give the text that has this id, and they are then made only for the files that hold it.
 */
export function makeFileFinder(
  catalogue: readonly CataloguedFile[],
): (prefix: string, findText?: (id: string) => string | undefined) => string[] {
  const lacksIds = Boolean(catalogue[0]?.skimmed);
  const scanForId = (prefix: string): CataloguedFile[] =>
    lacksIds ? catalogue.filter(({ skimmed }) => skimmed?.hasId(prefix)) : keepListingId(catalogue, prefix);
  function scanForText(text: string): CataloguedFile[] {
    const spellings = findSpellings(text);
    return catalogue.filter(({ skimmed }) => skimmed?.mayHold(spellings));
  }
  const byId = makeSearch(catalogue, scanForId, ({ data }) => data.toString("latin1").match(/(?<=\t)\w+/g) ?? []);
  const byText = makeSearch(catalogue, scanForText, listTexts, normalize);
  function find(prefix: string, text?: string): CataloguedFile[] {
    if (text) return keepListingId(byText(text), prefix);
    return prefix.length < ID_LENGTH ? scanForId(prefix) : byId(prefix);
  }
  return (prefix, findText) => find(prefix, lacksIds ? findText?.(prefix) : undefined).map(({ file }) => file);
}
