import type { Entry } from "../memory/entry.js";
import { looseKey } from "../memory/loose-key.js";
import { estimateTokens } from "../memory/text.js";
import { readDocument } from "../store/memory-file.js";
import type { Store } from "../store/store.js";
import { fromPersonal } from "./sources.js";

/** A personal entry this long is no coincidence inside another text; "Use pnpm" would be. */
const TELLING_TOKENS = 6;
/** How the hook and the MCP server label a personal entry. */
const LABEL = /never copy it into the project|不要写入项目记忆/i;

/** Tells whether a model's text repeats the personal memory, which must not reach the project's shared file. */
export async function personalTest(store: Store, own: readonly Entry[]): Promise<(item: object) => boolean> {
  const { items } = await fromPersonal(store, async (personal) => (await readDocument(personal)).entries);
  if (items.length === 0) return () => false;
  const shared = new Set(own.map(({ text }) => looseKey(text)));
  const personal = items.map(({ text }) => looseKey(text)).filter((key) => !shared.has(key));
  const telling = personal.filter((key) => estimateTokens(key) >= TELLING_TOKENS);
  return (item) => {
    if (!("text" in item)) return false;
    const key = looseKey(String(item.text));
    return (
      !shared.has(key) &&
      (LABEL.test(String(item.text)) || personal.includes(key) || telling.some((part) => key.includes(part)))
    );
  };
}
