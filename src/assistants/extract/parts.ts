import { digest } from "../../core/id.js";
import { estimateTokens } from "../../core/text.js";
import { maskSecrets } from "../../secrets/secrets.js";
import type { Position } from "./bookmark.js";
import type { ChatMessage } from "./conversation.js";

/** How much of a conversation one request holds. */
const PART_TOKENS = 50_000;
const LABEL_TOKENS = 3;
/** Part of the format of a request, like its tags, and so the same in every language. */
const LABELS = { user: "User", assistant: "Assistant", edit: "An earlier message, as since edited" };
const SAMPLE_LENGTH = 4096;

interface Part {
  /** With secrets masked. */
  text: string;
  /** Where the text that follows it starts. */
  next: Position;
}

/** Divides all of `messages`, which were read from `start` up to the byte `end`, among as few requests as hold them. */
export async function splitIntoParts(messages: readonly ChatMessage[], start: Position, end: number): Promise<Part[]> {
  const parts: Part[] = [];
  let held: ChatMessage[] = [];
  let room = PART_TOKENS;
  const endPart = async (next: Position): Promise<void> => {
    const text = await render(held);
    if (text) parts.push({ text, next });
    [held, room] = [[], PART_TOKENS];
  };
  for (const message of messages) {
    const { offset } = message;
    let { text } = message;
    if (countTokens(text) > PART_TOKENS) {
      // Masked whole, so that no cut falls inside a secret.
      const whole = await maskSecrets(text);
      const { sent = 0, sample } = start;
      let from = offset === start.offset && sample === hashBefore(whole, sent) ? sent : 0;
      for (let to = findCut(whole, from, room); to < whole.length; to = findCut(whole, from, room)) {
        held.push({ ...message, text: whole.slice(from, to) });
        await endPart({ offset, sent: to, sample: hashBefore(whole, to) });
        from = to;
      }
      text = whole.slice(from);
    } else if (countTokens(text) > room) await endPart({ offset });
    held.push({ ...message, text });
    room -= countTokens(text);
  }
  await endPart({ offset: end });
  return parts;
}

const countTokens = (text: string): number => estimateTokens(text) + LABEL_TOKENS;

const hashBefore = (text: string, at: number): string => digest(text.slice(Math.max(0, at - SAMPLE_LENGTH), at));

/** Where to cut so that the text after `from` has at most `tokens`: after a line, else a sentence or word. */
function findCut(text: string, from: number, tokens: number): number {
  let piece = text.slice(from, from + Math.max(0, tokens) * 4);
  while (piece && estimateTokens(piece) > tokens) piece = piece.slice(0, Math.floor(piece.length * 0.95));
  if (from + piece.length === text.length) return text.length;
  const breaks = ["\n", "。", ". ", " "].map((separator) => piece.lastIndexOf(separator) + 1);
  return from + (breaks.find((at) => at > piece.length * 0.8) ?? piece.replace(/[\ud800-\udbff]$/, "").length);
}

async function render(messages: readonly ChatMessage[]): Promise<string> {
  // Neighbouring stretches of plain text are one text, and are scanned as one.
  const joined: ChatMessage[] = [];
  for (const message of messages) {
    const last = joined.at(-1);
    if (last && !last.role && !message.role) last.text += message.text;
    else joined.push({ ...message });
  }
  const blocks: string[] = [];
  for (const { role, text } of joined) {
    const masked = (await maskSecrets(text)).trim();
    if (masked) blocks.push(role ? `${LABELS[role]}:\n${masked}` : masked);
  }
  return blocks.join("\n\n");
}
