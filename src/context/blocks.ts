import { expendable, fewest, oldestFirst } from "../core/ageing.js";
import type { Entry } from "../core/entry.js";
import { SECTIONS, type Section } from "../core/section.js";
import { estimateTokens } from "../core/text.js";
import type { MemoryDocument } from "../format/document.js";
import { type BlockContent, entryLine, inert, renderBlock, WORDING } from "./render-block.js";

/** What a context block is made from. */
export interface Material extends Pick<BlockContent, "markers" | "remarks"> {
  document: MemoryDocument;
  personal: readonly Entry[];
  /** Names memory.md to the model. */
  file: string;
  today: string;
  /** Further things that the block should say about itself. */
  notes?: readonly string[];
}

export interface ContextBlock {
  text: string;
  shown: Entry[];
  /** What belongs in the block but did not fit. The block counts these. */
  omitted: Entry[];
  hasPreamble: boolean;
  layout: Layout;
}

interface Limit {
  size: number;
  measure(text: string): number;
}

type Layout = Pick<BlockContent, "sections" | "full"> & { recalled?: readonly Entry[] };

const SHORT_SECTIONS: readonly Section[] = ["overview", "conventions"];

/** Every entry, unless a budget or a host's cap on its UTF-8 bytes forces some out. */
export function fullBlock(material: Material, budget?: number, maxBytes?: number): ContextBlock {
  const { document, personal, today } = material;
  const layout = { sections: SECTIONS, full: true };
  const all = [...document.entries, ...personal];
  let block = compose(material, layout, all, new Set(all));
  if (budget !== undefined && estimateTokens(block.text) > budget) {
    // A budget takes the oldest working entries and no others, even if that is not enough.
    const order = expendable(document.entries, { today });
    const withoutFirst = (count: number): ContextBlock => {
      const dropped = new Set(order.slice(0, count));
      return compose(material, layout, all, new Set(all.filter((entry) => !dropped.has(entry))));
    };
    block = withoutFirst(fewest(order.length, (count) => estimateTokens(withoutFirst(count).text) <= budget));
  }
  if (maxBytes === undefined || Buffer.byteLength(block.text) <= maxBytes) return block;
  const allowed = new Set(block.shown);
  return fill(
    material,
    layout,
    all,
    byImportance(material).filter((entry) => allowed.has(entry)),
    { size: maxBytes, measure: Buffer.byteLength },
  );
}

const inShortBlock = ({ section }: Entry): boolean => SHORT_SECTIONS.includes(section);

/** Overview and conventions within `tokens`. */
export function shortBlock(material: Material, tokens: number): ContextBlock {
  const all = [...material.document.entries, ...material.personal].filter(inShortBlock);
  const limit = { size: tokens, measure: estimateTokens };
  return fill(
    material,
    { sections: SHORT_SECTIONS, full: false },
    all,
    byImportance(material).filter(inShortBlock),
    limit,
  );
}

/** `short` and, on top of its limit, the summary. */
export function withSummary(material: Material, { shown, omitted, hasPreamble }: ContextBlock): ContextBlock {
  const all = [...shown, ...material.document.entries.filter(({ section }) => section === "summary")];
  return compose(
    material,
    { sections: [...SHORT_SECTIONS, "summary"], full: false },
    [...all, ...omitted],
    new Set(all),
    hasPreamble,
  );
}

/** `base`, and what was recalled from the project's memory and from the personal one. */
export function withRecalled(
  material: Material,
  base: ContextBlock,
  recalled: readonly Entry[],
  personal: readonly Entry[],
): ContextBlock {
  const ids = new Set([...recalled, ...personal].map(({ id }) => id));
  const shown = [...base.shown, ...recalled, ...personal];
  const all = [...shown, ...base.omitted.filter(({ id }) => !ids.has(id))];
  const withPersonal = { ...material, personal: [...material.personal, ...personal] };
  return compose(withPersonal, { ...base.layout, recalled }, all, new Set(shown), base.hasPreamble);
}

function byImportance({ document: { entries }, personal, today }: Material): Entry[] {
  const unpinned = (section: Section): Entry[] => entries.filter((entry) => entry.section === section && !entry.pinned);
  const pinned = [...entries, ...personal].filter((entry) => entry.pinned);
  const [issues, progress] = (["issues", "progress"] as const).map((section) =>
    oldestFirst(entries, section, { today }).reverse(),
  ) as [Entry[], Entry[]];
  // A long overview must not crowd out every rule.
  const [overview, conventions] = [unpinned("overview"), unpinned("conventions")];
  const lasting = [...overview.slice(0, 3), ...unpinned("summary"), ...conventions, ...overview.slice(3)];
  return [
    ...pinned,
    ...lasting,
    ...personal.filter((entry) => !entry.pinned),
    ...issues.slice(0, 3),
    ...progress.slice(0, 3),
    ...issues.slice(3),
    ...progress.slice(3),
  ];
}

/** Takes entries in the order of `ranked`, passing over those that do not fit. */
function fill(
  material: Material,
  layout: Layout,
  all: readonly Entry[],
  ranked: readonly Entry[],
  { size, measure }: Limit,
): ContextBlock {
  const hasPreamble = measure(material.document.preamble) <= size / 3;
  const withFirst = (entries: readonly Entry[], count: number): ContextBlock =>
    compose(material, layout, all, new Set(entries.slice(0, count)), hasPreamble);
  const cost = (entry: Entry): number =>
    measure(`${entryLine(entry, layout.full ? "123456" : undefined, material.remarks?.get(entry.id))}\n`);
  const groups = new Set<string | undefined>([undefined]);
  let room = size - measure(withFirst([], 0).text);
  const chosen = ranked.filter((entry) => {
    const price = cost(entry) + (groups.has(entry.group) ? 0 : measure(`\n### ${entry.group}\n\n`));
    if (price > room) return false;
    room -= price;
    groups.add(entry.group);
    return true;
  });
  // The sum of the parts is only an estimate of the whole, in either direction.
  const whole =
    chosen.length < ranked.length && ranked.length - chosen.length < 8 ? withFirst(ranked, ranked.length) : undefined;
  if (whole && measure(whole.text) <= size) return whole;
  for (let count = chosen.length; ; count--) {
    const block = withFirst(chosen, count);
    if (count === 0 || measure(block.text) <= size) return block;
  }
}

function compose(
  material: Material,
  layout: Layout,
  all: readonly Entry[],
  chosen: ReadonlySet<Entry>,
  preamble = true,
): ContextBlock {
  const { document, personal, file, markers, remarks } = material;
  const { sections, full, recalled = [] } = layout;
  const wording = WORDING[document.language];
  const omitted = all.filter((entry) => !chosen.has(entry));
  const recalledIds = new Set(recalled.map(({ id }) => id));
  const elsewhere = document.entries.filter(
    ({ id, section }) => !sections.includes(section) && !recalledIds.has(id),
  ).length;
  const notes = [
    document.entries.length === 0 && wording.empty,
    omitted.length > 0 && wording.omitted(omitted.length, file),
    elsewhere > 0 && wording.elsewhere(elsewhere),
    !preamble && wording.preamble(file),
    ...(material.notes ?? []).map(inert),
    full && document.index && wording.archive,
  ].filter((note) => typeof note === "string");
  const text = renderBlock({
    document,
    sections,
    full,
    personal,
    recalled,
    notes,
    preamble,
    markers,
    remarks,
    shows: (entry) => chosen.has(entry),
  });
  return { text, shown: all.filter((entry) => chosen.has(entry)), omitted, hasPreamble: preamble, layout };
}
