import { entryLine, WORDING } from "../../markdown/context-block.js";
import { noteInjected, openContext } from "../../operations/inject.js";
import { recallFor } from "../../operations/recall.js";
import { MEMORY_FILE, type Store } from "../../store/store.js";
import type { PromptOptions } from "./types.js";

export async function systemPrompt(store: Store, options: PromptOptions): Promise<string> {
  const { for: message, short, budget, rules = true } = options;
  const context = await openContext(store, { budget, personal: false });
  // A user's memory is named by its whole path, which a chat has no business repeating.
  if (!store.root) context.material.file = MEMORY_FILE;
  const block = !short ? context.full() : message ? await context.recalling(message) : context.short();
  noteInjected(store, block);
  const exclude = new Set(block.shown.map(({ id }) => id));
  const hits = message && !short ? (await recallFor(store, message, { exclude, personal: false })).hits : [];
  // An archived entry gets no id, since an update to it would be refused.
  const lines = hits.map(({ entry, place, shortId }) => entryLine(entry, place === "memory" ? shortId : undefined));
  const heading = WORDING[context.material.document.language].recalled;
  const recalled = lines.length > 0 ? `\n## ${heading}\n\n${lines.join("\n")}\n` : "";
  const text = block.text.replace(/(?=<\/memory>\n$)/, () => recalled);
  return [text, rules && context.rule()].filter(Boolean).join("\n");
}
