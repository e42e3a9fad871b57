import { inert } from "../markdown/context-block.js";
import { localDay } from "../memory/dates.js";
import { readMemory } from "../store/memory-file.js";
import { noteShown } from "../store/notes.js";
import { readSettings } from "../store/settings.js";
import { labelOf, type Store } from "../store/store.js";
import { type ContextBlock, fullBlock, type Material, shortBlock } from "./context.js";
import { personalEntries, readRule } from "./sources.js";

export interface InjectOptions extends Pick<Material, "maxBytes" | "markers"> {
  /** Tokens for whichever block is asked for. */
  budget?: number;
  /** False leaves the personal memory out. */
  personal?: boolean;
}

/** The blocks that a memory can give. Each is built when asked for; none of this writes anything. */
export interface Context {
  material: Material;
  full(): ContextBlock;
  short(): ContextBlock;
  /** The update rule, to follow a block. */
  rule(): string;
}

export async function openContext(store: Store, options: InjectOptions = {}): Promise<Context> {
  const settings = readSettings(store);
  const document = await readMemory(store);
  const personal = settings.personal && options.personal !== false ? await personalEntries(store) : [];
  const { maxBytes, markers, budget } = options;
  const material: Material = {
    document,
    personal,
    file: labelOf(store),
    today: localDay(new Date()),
    maxBytes,
    markers,
  };
  return {
    material,
    full: () => fullBlock(material, budget ?? settings.budget),
    short: () => shortBlock(material, Math.min(budget ?? Infinity, settings.shortBudget)),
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
