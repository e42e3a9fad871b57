import { noteInjected, openContext } from "../context/inject.js";
import { MEMORY_FILE, type Store } from "../core/store.js";
import type { PromptOptions } from "./types.js";

export async function systemPrompt(store: Store, options: PromptOptions): Promise<string> {
  const { for: message, short, budget, rules = true } = options;
  const context = await openContext(store, { budget, personal: false });
  // A user's memory is named by its whole path, which a chat has no business repeating.
  if (!store.root) context.material.file = MEMORY_FILE;
  const block = message ? await context.recalling(message, !short) : short ? context.short() : context.full();
  noteInjected(store, block);
  return [block.text, rules && (await context.rule())].filter(Boolean).join("\n");
}
