import { MemoryError } from "../core/errors.js";
import type { Store } from "../core/store.js";
import type { Language } from "../messages/language.js";
import { say } from "../messages/reply-rewrite.js";
import { maskMessage } from "../secrets/secrets.js";
import { lastShownShort } from "../store/notes.js";
import { PASTED_CHAT } from "../store/replacements.js";
import { quotedRules } from "../store/rules.js";
import { maskError } from "../write/refuse-secrets.js";
import { type Intent, type Receipt, type Snapshot, type WriteOptions, write } from "../write/write.js";
import { holdBackPersonal, personalNotice, personalTest } from "./personal-echo.js";
import type { Omissions, RewriteContext } from "./plan-rewrite.js";
import { type Reply, readReply } from "./read-reply.js";
import { removeEchoes } from "./remove-echoes.js";
import { describeRepeat, hashReply } from "./repeats.js";

export interface ApplyOptions
  extends Pick<WriteOptions, "dryRun" | "approve">,
    Pick<RewriteContext, "prune" | "split"> {
  /** Takes a rewrite that has only some sections. */
  partial?: boolean;
  /** The reply comes straight from a model, so one that equals an earlier one is said again, and is no stale paste. */
  mayRecur?: boolean;
}

export type ApplyReceipt = Receipt & Omissions;
type ReplyIntent = Intent & Partial<Omissions>;

/** Applies a model's reply, all of it or none. */
export async function applyReply(store: Store, text: string, options: ApplyOptions = {}): Promise<ApplyReceipt> {
  const { dryRun, approve, partial, prune = false } = options;
  let intent: ReplyIntent = { operations: [] };
  let language: Language | undefined;
  const decide = async (snapshot: Snapshot): Promise<Intent> => {
    const { document } = snapshot;
    language = document.language;
    const reply = readReply(text, {
      document,
      quoted: quotedRules(store),
      partial,
      readShortIds: () => lastShownShort(store),
    });
    const hash = hashReply(reply, prune);
    const repeat = await describeRepeat(store, hash, snapshot, options.mayRecur);
    intent = repeat
      ? { operations: [], notices: [repeat] }
      : { ...(await planReply(store, reply, snapshot, options)), digest: hash };
    return intent;
  };
  try {
    const receipt = await write(store, { command: "apply", chat: PASTED_CHAT, dryRun, approve }, decide);
    // An entry that the rewrite omits may still have to make room.
    const aged = new Set(receipt.changes.filter(({ kind }) => kind === "archived").map(({ entry }) => entry.id));
    const { kept = [], prunable = [], paired = [] } = intent;
    const stays = ({ id }: { id: string }): boolean => !aged.has(id);
    return { ...receipt, kept: kept.filter(stays), prunable: prunable.filter(stays), paired };
  } catch (error) {
    // An error that names a file is about ours, and the model cannot help with it.
    if (!(error instanceof MemoryError) || !language || error.details.file) throw error;
    const refusal = await maskError(error);
    const example = JSON.stringify({ op: "add", section: "conventions", text: say.exampleText()[language] });
    // A model that is told to correct a reply with no update would make one up.
    const { cause } = refusal.explanation;
    const request = refusal.code === "no-update" ? say.askForBlock({ example }) : say.pasteBack({ cause, example });
    throw refusal.at({ forModel: request[language] });
  }
}

async function planReply(store: Store, reply: Reply, snapshot: Snapshot, options: ApplyOptions): Promise<ReplyIntent> {
  const { entries } = snapshot.document;
  const isPersonal = await personalTest(store, entries);
  const notices = await Promise.all(reply.notices.map(maskMessage));
  if (reply.kind === "operations") {
    const plain = await removeEchoes(store, reply.operations);
    const { kept, held } = holdBackPersonal(plain.operations, isPersonal);
    return { operations: kept, notices: [...notices, ...plain.notices, ...held.map(personalNotice)] };
  }

  const sections = reply.sections.map((part) => {
    const held = new Set(part.entries.filter(isPersonal));
    for (const { text } of held) notices.push(personalNotice({ section: part.section, text }));
    return { ...part, entries: part.entries.filter((entry) => !held.has(entry)) };
  });
  snapshot.expect(sections.flatMap((part) => part.entries));
  const context = { entries, findArchived: snapshot.archive.find, prune: options.prune, split: options.split };
  const { rewriteIntent } = await import("./rewrite-intent.js");
  const planned = await rewriteIntent(store, { ...reply, sections }, context);
  return { ...planned, isCopied: true, notices: [...notices, ...planned.notices] };
}
