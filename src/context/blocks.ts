import { expendable, fewest } from "../core/ageing.js";
import type { Entry, Reason } from "../core/entry.js";
import { estimateTokens } from "../core/text.js";
import { FILES_WITH_TOPICS, namesAgedEntries } from "../format/archive-index.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/context.js";
import { byImportance } from "./importance.js";
import { type BlockContent, entryLine, FULL_LAYOUT, inert, type Layout, renderBlock } from "./render-block.js";

/** What a context block is made from. */
export interface BlockSource extends BlockContent {
  /** Names memory.md to the model. */
  file: string;
  today: string;
  /** Entries that the model has from its own instruction files. They are left out, and not counted as cut. */
  loaded?: ReadonlySet<Entry>;
  /** Entries with `paths` reach the model anyway, when it opens their files. */
  canWait?: boolean;
  /** Why entries were archived that the index does not count. */
  unindexed?: readonly Reason[];
}

export interface ContextBlock {
  text: string;
  shown: Entry[];
  /** What belongs in the block but did not fit. The block counts these. */
  omitted: Entry[];
  layout: Layout;
}

const SHORT_LAYOUT: Layout = { ...FULL_LAYOUT, sections: ["overview", "conventions"], full: false };
const SUBAGENT_LAYOUT: Layout = { ...SHORT_LAYOUT, sections: ["conventions", "issues"] };

/** The project's and the personal entries that belong in a block. */
function selectEntries({ document, personal, loaded }: BlockSource, { sections }: Layout): [Entry[], Entry[]] {
  const belongs = (entry: Entry): boolean => sections.includes(entry.section) && !loaded?.has(entry);
  return [document.entries.filter(belongs), personal.filter(belongs)];
}

/** Every entry, unless a budget or an assistant's cap on its UTF-8 bytes forces some out. */
export function fullBlock(source: BlockSource, budget?: number, maxBytes?: number): ContextBlock {
  const [entries, personal] = selectEntries(source, FULL_LAYOUT);
  const all = [...entries, ...personal];
  let block = buildBlock(source, FULL_LAYOUT, all, all);
  if (budget !== undefined && estimateTokens(block.text) > budget) {
    // A budget takes the oldest working entries and no others, even if that is not enough.
    const order = expendable(entries, source);
    const withoutFirst = (count: number): ContextBlock => {
      const dropped = new Set(order.slice(0, count));
      const kept = all.filter((entry) => !dropped.has(entry));
      return buildBlock(source, FULL_LAYOUT, all, kept);
    };
    block = withoutFirst(fewest(order.length, (count) => estimateTokens(withoutFirst(count).text) <= budget));
  }
  if (maxBytes === undefined || Buffer.byteLength(block.text) <= maxBytes) return block;
  const allowed = new Set(block.shown);
  const ranked = byImportance(entries, personal, source).filter((entry) => allowed.has(entry));
  return fillBlock(source, FULL_LAYOUT, all, ranked, maxBytes, Buffer.byteLength);
}

/** Overview and conventions within `tokens`. */
export function shortBlock(source: BlockSource, tokens: number): ContextBlock {
  const [entries, personal] = selectEntries(source, SHORT_LAYOUT);
  // It is too small to share with what is pinned.
  const ranked = byImportance(entries, personal, source).sort((a, b) => Number(b.pinned) - Number(a.pinned));
  return fillBlock(source, SHORT_LAYOUT, [...entries, ...personal], ranked, tokens, estimateTokens);
}

/** The project's conventions and known issues within `maxBytes`. */
export function subagentBlock(source: BlockSource, maxBytes: number): ContextBlock {
  const [entries] = selectEntries(source, SUBAGENT_LAYOUT);
  return fillBlock(source, SUBAGENT_LAYOUT, entries, byImportance(entries, [], source), maxBytes, Buffer.byteLength);
}

/** A short block and, on top of its limit, the summary. */
export function withSummary(source: BlockSource, { shown, omitted, layout }: ContextBlock): ContextBlock {
  const chosen = [...shown, ...source.document.entries.filter(({ section }) => section === "summary")];
  return buildBlock(source, { ...layout, sections: [...layout.sections, "summary"] }, [...chosen, ...omitted], chosen);
}

/** `base`, and what was recalled from the project's memory and from the personal one. */
export function withRecalled(
  source: BlockSource,
  base: ContextBlock,
  recalled: readonly Entry[],
  personal: readonly Entry[],
): ContextBlock {
  const ids = new Set([...recalled, ...personal].map(({ id }) => id));
  const chosen = [...base.shown, ...recalled, ...personal];
  const all = [...chosen, ...base.omitted.filter(({ id }) => !ids.has(id))];
  const withPersonal = { ...source, personal: [...source.personal, ...personal] };
  return buildBlock(withPersonal, { ...base.layout, recalled }, all, chosen);
}

/** Takes entries in the order of `ranked`, passing over those that do not fit. */
function fillBlock(
  source: BlockSource,
  given: Layout,
  all: readonly Entry[],
  ranked: Entry[],
  limit: number,
  measure: (text: string) => number,
): ContextBlock {
  const layout = { ...given, hasPreamble: measure(source.document.preamble) <= limit / 3 };
  const withOnly = (entries: Entry[]): ContextBlock => buildBlock(source, layout, all, entries);
  const groups = new Set<string | undefined>([undefined]);
  let room = limit - measure(withOnly([]).text);
  // Rendering the block for each entry, as import does for its bundles, would be too slow for a hook.
  const chosen = ranked.filter((entry) => {
    const mark = source.marks?.get(entry.id);
    const line = entryLine(entry, layout.full || mark ? "123456" : undefined, mark);
    const cost = measure(`${line}\n`) + (groups.has(entry.group) ? 0 : measure(`\n### ${entry.group}\n\n`));
    if (cost > room) return false;
    room -= cost;
    groups.add(entry.group);
    return true;
  });
  // The sum of the parts is only an estimate of the whole, in either direction.
  const whole = chosen.length < ranked.length && ranked.length - chosen.length < 8 ? withOnly(ranked) : undefined;
  if (whole && measure(whole.text) <= limit) return whole;
  for (let count = chosen.length; ; count--) {
    const block = withOnly(chosen.slice(0, count));
    if (count === 0 || measure(block.text) <= limit) return block;
  }
}

function describeLeftOut(count: number, inOtherSections: number, { document, file }: BlockSource): Message | undefined {
  if (count === 0) return inOtherSections > 0 ? say.elsewhere({ count: inOtherSections }) : undefined;
  // The file lacks what change files hold, and still has what they retire.
  const where = document.stored ? say.inList() : say.inFile({ file });
  return inOtherSections > 0
    ? say.omittedAndElsewhere({ count, elsewhere: inOtherSections, where })
    : say.omitted({ count, where });
}

/** Search finds only what has aged. The index tells of that for the latest files, which spares opening the archive. */
function describeArchive({ document: { index, source }, unindexed, isPasted }: BlockSource): Message | undefined {
  if (unindexed?.includes("aged")) return say.archive();
  if (!index) return undefined;
  if (namesAgedEntries(source)) return say.archive();
  return !isPasted && index.links.length > FILES_WITH_TOPICS ? say.searchesArchive() : undefined;
}

function buildBlock(source: BlockSource, layout: Layout, all: readonly Entry[], chosen: Entry[]): ContextBlock {
  const { document, file } = source;
  const { entries, language } = document;
  const shown = new Set(chosen);
  const omitted = all.filter((entry) => !shown.has(entry));
  const recalledIds = new Set(layout.recalled.map(({ id }) => id));
  const inOtherSections = entries.filter(
    ({ id, section }) => !layout.sections.includes(section) && !recalledIds.has(id),
  );
  const loaded = [...(source.loaded ?? [])].filter(({ section }) => layout.sections.includes(section)).length;
  const notes = [
    entries.length === 0 && !document.index && !source.unindexed?.length && say.empty()[language],
    describeLeftOut(omitted.length, inOtherSections.length, source)?.[language],
    loaded > 0 && say.loaded({ count: loaded })[language],
    !layout.hasPreamble && say.preamble({ file })[language],
    ...source.notes.map(inert),
    layout.full && describeArchive(source)?.[language],
  ].filter((note) => typeof note === "string");
  const text = renderBlock({ ...source, notes }, layout, (entry) => shown.has(entry));
  return { text, shown: all.filter((entry) => shown.has(entry)), omitted, layout };
}
