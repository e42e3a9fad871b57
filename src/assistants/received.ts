// What the assistants that are set up receive when a chat starts at the project's top.

import { relative, sep } from "node:path";
import type { Context } from "../context/inject.js";
import type { Received } from "../context/status.js";
import { isInside, type Store } from "../core/store.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/status.js";
import { cached } from "../store/cache.js";
import type { ComparedDocument } from "../store/memory-file.js";
import type { Notice } from "../write/notice.js";
import { BIN_NAME, MAX_CONTEXT_BYTES, type WithSetup } from "./assistant.js";
import { listHookFiles, loadSetups } from "./assistants.js";
import { readFiles } from "./instructions.js";

/** Those of `assistants` that have our hooks. The parser of their settings is slow to load, so the answer is cached. */
async function findSetUp(store: Store, root: string, assistants: readonly WithSetup[]): Promise<WithSetup[]> {
  const paths = assistants.flatMap((assistant) => listHookFiles(assistant, root));
  const files = readFiles(paths).filter(({ text }) => text.includes(BIN_NAME));
  if (files.length === 0) return [];
  const names = await cached(store, "set-up", JSON.stringify(files), async () => {
    const { listSetUpAssistants } = await import("./setup/installed.js");
    return (await listSetUpAssistants(root)).map(({ name }) => name);
  });
  return assistants.filter(({ name }) => names.includes(name));
}

/** The figures, with the text that they are of. */
export type ReceivedText = Received & { text: string };

async function measure(store: Store, root: string, context: Context, assistant: WithSetup): Promise<ReceivedText> {
  const { composeOpening } = await import("./opening.js");
  const files = assistant.listLoadedFiles(root);
  const { text, shown, seen, omitted } = await composeOpening(store, context, assistant, files);
  return {
    host: assistant.name,
    title: assistant.title,
    entries: shown.length,
    bytes: Buffer.byteLength(text),
    maxBytes: MAX_CONTEXT_BYTES,
    loadedEntries: seen.length - shown.length,
    loadedFiles: files.map(({ path }) => (isInside(root, path) ? relative(root, path).replaceAll(sep, "/") : path)),
    omitted,
    text,
  };
}

export async function listReceivedTexts(store: Store, context: Context): Promise<ReceivedText[]> {
  const { root } = store;
  if (!root) return [];
  const assistants = await findSetUp(store, root, await loadSetups());
  return Promise.all(assistants.map((assistant) => measure(store, root, context, assistant)));
}

export const listReceived = async (store: Store, context: Context): Promise<Received[]> =>
  (await listReceivedTexts(store, context)).map(({ text: _text, ...figures }) => figures);

export interface CutCheck {
  /** One, if some assistant got everything before the write and does not after it. */
  notices: Message[];
  /** The fewest bytes to spare among the assistants that still get everything. */
  room: number;
  /** Whether they all do, as they then would of a smaller memory. */
  isWhole: boolean;
  /** The files besides the memory that this depends on. */
  files: string[];
}

export async function checkCuts(
  store: Store,
  root: string,
  before: ComparedDocument,
  after: ComparedDocument,
): Promise<CutCheck> {
  const all = await loadSetups();
  const assistants = await findSetUp(store, root, all);
  const receive = async (document: ComparedDocument, whom: readonly WithSetup[]): Promise<Received[]> => {
    if (whom.length === 0) return [];
    const context = await (await import("../context/inject.js")).openContext(store, { document });
    return Promise.all(whom.map((assistant) => measure(store, root, context, assistant)));
  };
  const now = await receive(after, assistants);
  const earlier = await receive(
    before,
    assistants.filter((_, at) => now[at]?.omitted),
  );
  const cut = now.filter(({ host }) => earlier.some((other) => other.host === host && other.omitted === 0));
  const [titles, count] = [cut.map(({ title }) => title), Math.max(...cut.map(({ omitted }) => omitted))];
  const notice: Notice = { ...say.firstCut({ titles, count, bytes: MAX_CONTEXT_BYTES }), topic: "cut" };
  return {
    notices: cut.length > 0 ? [notice] : [],
    room: Math.min(...now.filter(({ omitted }) => omitted === 0).map(({ bytes }) => MAX_CONTEXT_BYTES - bytes)),
    isWhole: now.every(({ omitted }) => omitted === 0),
    files: [
      ...all.flatMap((assistant) => listHookFiles(assistant, root)),
      ...assistants.flatMap((assistant) => assistant.listLoadedFiles(root).map(({ path }) => path)),
    ],
  };
}
