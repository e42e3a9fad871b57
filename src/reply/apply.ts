import type { Entry } from "../core/entry.js";
import { MemoryError } from "../core/errors.js";
import { digest } from "../core/id.js";
import { MEMORY_FILE, type Store } from "../core/store.js";
import type { Language } from "../messages/language.js";
import { maskSecrets } from "../secrets/secrets.js";
import { latestWrite } from "../store/history.js";
import { PASTED_CHAT } from "../store/replacements.js";
import { quotedRules } from "../store/rules.js";
import { maskError } from "../write/refuse-secrets.js";
import { type Intent, type Receipt, type Snapshot, type WriteOptions, write } from "../write/write.js";
import { holdBackPersonal, personalNotice, personalTest } from "./personal-echo.js";
import { type Reply, readReply } from "./read-reply.js";
import { chatterNotice, rewriteIntent } from "./rewrite-intent.js";

export interface ApplyOptions extends Pick<WriteOptions, "dryRun" | "approve"> {
  /** Archives the entries that a rewrite omits. */
  prune?: boolean;
  /** Takes a rewrite that has only some sections. */
  partial?: boolean;
  /** The ids of entries to keep beside the new entry that a rewrite would replace them with. */
  split?: readonly string[];
}

export interface ApplyReceipt extends Receipt {
  /** Entries that a rewrite omits and that stay. */
  kept: Entry[];
  /** Those of them that `prune` would archive. */
  prunable: Entry[];
  /** Entries that a rewrite's new entry is taken to replace, and that `split` would keep. */
  paired: Entry[];
}

type ReplyIntent = Intent & Partial<Pick<ApplyReceipt, "kept" | "prunable" | "paired">>;

/** Applies a model's reply, all of it or none. */
export async function applyReply(store: Store, text: string, options: ApplyOptions = {}): Promise<ApplyReceipt> {
  let intent: ReplyIntent = { operations: [] };
  let language: Language | undefined;
  try {
    const receipt = await write(
      store,
      { command: "apply", chat: PASTED_CHAT, dryRun: options.dryRun, approve: options.approve },
      async (snapshot) => {
        const { document } = snapshot;
        language = document.language;
        const reply = readReply(text, { document, quoted: quotedRules(store), partial: options.partial });
        const replyDigest = digest(
          JSON.stringify([Boolean(options.prune), reply], (key, value) => (key === "line" ? undefined : value)),
        );
        intent = wasJustApplied(store, replyDigest, document.source)
          ? { operations: [], notices: ["This reply was the last thing applied."] }
          : { ...(await intentOf(store, reply, snapshot, options)), digest: replyDigest };
        return intent;
      },
    );
    return { ...receipt, kept: intent.kept ?? [], prunable: intent.prunable ?? [], paired: intent.paired ?? [] };
  } catch (error) {
    // An error that names a file is about ours, and the model cannot help with it.
    if (!(error instanceof MemoryError) || !language || error.details.file) throw error;
    const refusal = await maskError(error);
    throw refusal.at({ forModel: forModel(refusal, language) });
  }
}

function wasJustApplied(store: Store, replyDigest: string, source: string): boolean {
  const record = latestWrite(store)?.record;
  return (
    record?.digest === replyDigest && record.files.some(({ name, after }) => name === MEMORY_FILE && after === source)
  );
}

async function intentOf(
  store: Store,
  reply: Reply,
  { document, archive }: Snapshot,
  { prune = false, split }: ApplyOptions,
): Promise<ReplyIntent> {
  const isPersonal = await personalTest(store, document.entries);
  const notices = await Promise.all(reply.notices.map(maskSecrets));
  if (reply.kind === "operations") {
    const { kept, held } = holdBackPersonal(reply.operations, isPersonal);
    return { operations: kept, notices: [...notices, ...held.map(personalNotice)] };
  }

  const sections = reply.sections.map((part) => {
    const held = new Set(part.entries.filter(isPersonal));
    for (const { text } of held) notices.push(personalNotice({ section: part.section, text }));
    return { ...part, entries: part.entries.filter((entry) => !held.has(entry)) };
  });
  const planned = await rewriteIntent(store, sections, {
    entries: document.entries,
    findArchived: archive.find,
    prune,
    split,
  });
  notices.push(...planned.notices);
  if (reply.chatter) notices.push(await chatterNotice(reply.chatter));
  return { ...planned, notices };
}

function forModel({ code, message }: MemoryError, language: Language): string {
  if (language === "en")
    return `Your memory update was not saved. ${message} Send the whole update again, corrected, as one JSON operation per line in a \`\`\`memory block.`;
  const causes: Record<string, string> = {
    "cut-off": "内容被截断了。",
    "no-update": "回复里没有记忆更新。",
    secret: "其中含有密钥或密码，请只写它存放在哪里。",
    "missing-section": `缺少章节 ${message.match(/"[^"]+"/g)?.join("、")}。`,
    "unknown-id": `没有 id 为 ${message.match(/"[^"]+"/)?.[0]} 的条目。`,
  };
  return `记忆更新没有保存：${causes[code] ?? message}请改正后完整重发，在 \`\`\`memory 代码块中每行写一个 JSON 操作。`;
}
