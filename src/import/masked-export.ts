import type { Store } from "../core/store.js";
import { maskSecrets } from "../secrets/secrets.js";
import { archiveMasks } from "../store/archived-entries.js";
import { masker } from "../store/masks.js";
import { readMemory } from "../store/memory-file.js";
import { exportJson, type MemoryExport } from "./export.js";

/** The export with any hand-typed secret masked. If there was one, it is no whole backup. */
export async function maskedExport(store: Store): Promise<{ memory: MemoryExport; isWhole: boolean }> {
  const whole = await exportJson(store);
  const masked = [...(await readMemory(store)).masked, ...(await archiveMasks(store))];
  const mask = masker({ masked });
  const markdown = await maskSecrets(whole.markdown);
  return {
    memory: { ...whole, entries: whole.entries.map(mask), archive: whole.archive.map(mask), markdown },
    isWhole: masked.length === 0 && markdown === whole.markdown,
  };
}
