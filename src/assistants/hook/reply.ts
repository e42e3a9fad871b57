import { attempt } from "../../core/errors.js";
import { localize, type Message } from "../../messages/catalogue.js";
import { say } from "../../messages/hook.js";
import { checksum } from "../../store/cache.js";
import { readSettings } from "../../store/settings.js";
import type { Answer } from "../assistant.js";
import { measureFile } from "../files.js";
import { readTurn } from "../turn.js";
import { type Call, GUARD_VARIABLE, mayHoldBlock, nameSource } from "./call.js";
import { addNote, type Chat, readChat } from "./chats.js";

const MAX_PROPOSALS_TOLD = 20;

/** The messages of the turn that may hold a block and have not been captured, in their order. */
async function listMessages(call: Call): Promise<string[]> {
  const { assistant, event } = call;
  const last = mayHoldBlock(event.text) ? [event.text] : [];
  const read = await assistant.loadTurnReader?.(event);
  if (!read) return last;
  const readNew = (): string[] =>
    // Another tool's hook may have made the model go on after an earlier stop.
    readTurn(event, read).length > 0 ? readTurn(event, read, readChat(call).capturedBytes) : [];
  // A transcript that cannot be read must not cost the last message.
  const earlier = attempt(readNew) ?? [];
  return [...earlier.filter((message) => !event.text.includes(message.trim())), ...last];
}

export async function onReply(call: Call): Promise<Answer> {
  const { assistant, store, event } = call;
  const messages = await listMessages(call);
  const hasBlock = messages.length > 0;
  // Capturing reports bad settings, once the proposals are safe.
  const extractEvery = hasBlock ? attempt(() => readSettings(store).extractEvery) : readSettings(store).extractEvery;
  const isCounted = Boolean(extractEvery && event.transcript && !assistant.skipsExtract);
  if (!hasBlock && !isCounted) return {};
  const capturedBytes = attempt(() => measureFile(event.transcript));
  const noted = addNote(call, { event: `reply ${checksum(event.turn + event.text)}`, capturedBytes });
  // Without a turn it may be a new reply in the same words. Capturing one twice adds nothing.
  if (noted?.isRepeat && event.turn) return {};
  const chat = noted?.before ?? readChat(call);
  try {
    const { notices, errors } = await captureEach(call, messages);
    const lines = noted?.isRepeat ? [] : notices.map((notice) => `claude-mem: ${localize(notice)}`);
    const failure = errors.length > 0 ? await (await import("./report.js")).reportOnce("reply", errors[0], call) : {};
    return { message: [...lines, failure.message].filter(Boolean).join("\n") };
  } finally {
    if (isCounted) await countReply(call, chat, extractEvery as number);
  }
}

/** One by one, so that a malformed block costs only its own message's proposals and notices. */
async function captureEach(
  call: Call,
  messages: readonly string[],
): Promise<{ notices: Message[]; errors: unknown[] }> {
  const notices: Message[] = [];
  const errors: unknown[] = [];
  for (const message of messages) {
    try {
      notices.push(...(await capture(call, readChat(call), message)));
    } catch (error) {
      errors.push(error);
    }
  }
  return { notices, errors };
}

async function capture(call: Call, chat: Chat, message: string): Promise<Message[]> {
  // Cursor on Windows pipes its events through PowerShell.
  if (message.includes("??")) (await import("../../format/lost-text.js")).refuseLostText(message);
  const { captureReply } = await import("../../inbox/capture.js");
  const { withCutNotice } = await import("../cut-notice.js");
  const edited = [...new Set(chat.edited)];
  const store = withCutNotice(call.store);
  const { captured, skipped, notices, receipt } = await captureReply(store, message, nameSource(call), edited);
  notices.push(...(receipt?.notices.filter(({ topic }) => topic === "cut" || topic === "unshared") ?? []));
  const proposed = [...chat.proposed, ...captured.map(({ id }) => id)].slice(-MAX_PROPOSALS_TOLD);
  if (captured.length > 0) addNote(call, { proposed });
  return skipped.secret > 0 ? [say.droppedSecrets({ count: skipped.secret }), ...notices] : notices;
}

/** Starts `extract` in the background after every so many replies, as the user has asked. */
async function countReply(call: Call, chat: Chat, extractEvery: number): Promise<void> {
  const { store, event } = call;
  if (event.turn && event.turn === chat.turn) return;
  const isDue = chat.replies + 1 >= extractEvery;
  addNote(call, { turn: event.turn, replies: isDue ? 0 : chat.replies + 1 });
  if (!isDue) return;
  const { runInBackground } = await import("../../store/background.js");
  runInBackground(store, ["extract", "--", event.transcript], { isInProject: true, env: { [GUARD_VARIABLE]: "1" } });
}
