import { inert } from "../markdown/context-block.js";
import { localDay } from "../memory/dates.js";
import type { Entry } from "../memory/entry.js";
import { readMemory } from "../store/memory-file.js";
import { noteShown } from "../store/notes.js";
import { readSettings } from "../store/settings.js";
import { labelOf, type Store } from "../store/store.js";
import { type ContextBlock, fullBlock, type Material, recallingBlock, shortBlock, summaryOf } from "./context.js";
import { personalEntries, readRule } from "./sources.js";
import { stalePaths, staleRemarks } from "./stale-paths.js";

export interface InjectOptions extends Pick<Material, "markers"> {
  /** Tokens for whichever block is asked for. */
  budget?: number;
  /** False leaves the personal memory out. */
  personal?: boolean;
}

/** The blocks that a memory can give. Each is built when asked for. */
export interface Context {
  material: Material;
  /** `maxBytes` is a host's own cap. */
  full(maxBytes?: number): ContextBlock;
  short(): ContextBlock;
  /** The short block, the summary and at most five entries relevant to `text`, whose use is noted. */
  recalling(text: string): Promise<ContextBlock & { recalled: Entry[]; notices: string[] }>;
  /** The update rule, to follow a block. */
  rule(): string;
}

export async function openContext(store: Store, options: InjectOptions = {}): Promise<Context> {
  const settings = readSettings(store);
  const document = await readMemory(store);
  const personal = settings.personal && options.personal !== false ? await personalEntries(store) : [];
  const { markers, budget } = options;
  const material: Material = {
    document,
    personal,
    file: labelOf(store),
    today: localDay(new Date()),
    markers,
    remarks: staleRemarks(await stalePaths(store, document, { quick: true }), document.language),
  };
  const short = (): ContextBlock => shortBlock(material, Math.min(budget ?? Infinity, settings.shortBudget));
  return {
    material,
    full: (maxBytes) => fullBlock(material, budget ?? settings.budget, maxBytes),
    short,
    async recalling(text) {
      const base = short();
      const exclude = new Set([...base.shown, ...summaryOf(material)].map(({ id }) => id));
      const { hits, notices } = await (await import("./recall.js")).recallFor(store, text, {
        exclude,
        personal: options.personal,
      });
      const from = (isPersonal: boolean): Entry[] =>
        hits.filter(({ place }) => (place === "personal") === isPersonal).map(({ entry }) => entry);
      return {
        ...recallingBlock(material, base, from(false), from(true)),
        recalled: hits.map(({ entry }) => entry),
        notices,
      };
    },
    rule: () => {
      const rule = readRule(store, document.language);
      return rule && `<update_rule>\n${inert(rule)}\n</update_rule>\n`;
    },
  };
}

/** Call once a block has gone to a model, so that its rewrite is judged by what it saw. */
export const noteInjected = (store: Store, { shown }: ContextBlock): void =>
  noteShown(
    store,
    shown.map(({ id }) => id),
  );
