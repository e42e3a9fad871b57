// What the hooks would recall in a new chat at the project's top. Nothing is noted, of a chat or of an entry's use.
import { recallFor } from "../context/recall.js";
import { recallForWork, type WorkHit } from "../context/recall-work.js";
import { cleanPaths } from "../core/paths.js";
import type { Store } from "../core/store.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/web.js";
import { readSettings } from "../store/settings.js";
import { ASSISTANTS } from "./assistants.js";
import { makeSurplusTest } from "./hook/file-recall.js";
import { type LoadedTest, makeLoadedTest } from "./hook/loaded.js";
import { RECALL_TIMEOUT_MS } from "./hook/prompt.js";
import { chooseForFile } from "./hook/tool-answer.js";
import { buildOpening } from "./opening.js";

export interface Trial {
  kind: "prompt" | "file";
  text: string;
  /** The assistant's name. Without one, the chat starts with no entries. */
  host?: string;
}

export interface TrialResult {
  recalled: WorkHit[];
  /** These bear on it too, but the chat has had them since its start. */
  held: WorkHit[];
  notices: Message[];
}

async function findHits(
  store: Store,
  { kind, text }: Trial,
  exclude: ReadonlySet<string>,
  isLoaded: LoadedTest,
): Promise<{ hits: WorkHit[]; notices: Message[] }> {
  if (kind === "file") {
    const files = cleanPaths([text], store.root);
    const found = await recallForWork(store, { files, output: "", exclude, isUnwanted: makeSurplusTest(isLoaded, 0) });
    return { hits: chooseForFile(found.aboutFiles), notices: [] };
  }
  const { hits, notices } = await recallFor(store, text, { exclude, notesUse: false, timeoutMs: RECALL_TIMEOUT_MS });
  const loaded = await Promise.all(hits.map(isLoaded));
  return { hits: hits.filter((_, at) => !loaded[at]), notices };
}

export async function tryRecall(store: Store, trial: Trial): Promise<TrialResult> {
  const assistant = ASSISTANTS.find(({ name }) => name === trial.host);
  if (assistant && !assistant.events[trial.kind === "file" ? "tool" : "prompt"])
    return { recalled: [], held: [], notices: [say.trial.noHook()] };
  if (trial.kind === "file" && !readSettings(store).toolRecall)
    return { recalled: [], held: [], notices: [say.trial.off()] };

  const seen = new Set(assistant ? (await buildOpening(store, assistant)).seen : []);
  const isLoaded: LoadedTest = assistant ? makeLoadedTest(assistant, store.root ?? "") : async () => false;
  const [{ hits, notices }, all] = await Promise.all([
    findHits(store, trial, seen, isLoaded),
    findHits(store, trial, new Set(), isLoaded),
  ]);
  return { recalled: hits, held: all.hits.filter(({ entry }) => seen.has(entry.id)), notices };
}
