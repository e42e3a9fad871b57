import { estimateTokens, printable } from "../../memory/text.js";
import { maskSecrets } from "../../secrets/secrets.js";
import type { Role, Step } from "./records.js";

/** The newest messages are sent up to this many tokens… */
const RECENT_TOKENS = 45_000;
/** …and of older ones the user's, where decisions are made, up to this many. */
const EARLIER_TOKENS = 15_000;
/** A longer message, such as a pasted log, loses its middle. */
const MESSAGE_LENGTH = 16_000;
/** Until secrets are masked much more is kept, so that no cut that is sent falls inside one. */
const UNMASKED_LENGTH = 10 * MESSAGE_LENGTH;

interface Message {
  /** A stretch of plain text has none. */
  role?: Role;
  text: string;
  tokens: number;
}

/** Messages in order, of which the oldest leave once there are too many tokens. */
class Window {
  readonly messages = new Map<string, Message>();
  private tokens = 0;
  private readonly size: number;
  private readonly onLeave: (id: string, message: Message) => void;

  constructor(size: number, onLeave: (id: string, message: Message) => void) {
    this.size = size;
    this.onLeave = onLeave;
  }

  set(id: string, message: Message): void {
    this.tokens += message.tokens - (this.messages.get(id)?.tokens ?? 0);
    this.messages.set(id, message);
    if (this.tokens <= this.size) return;
    // Finding a Map's first key passes over the deleted ones, so they leave in batches.
    for (const [oldest, leaving] of this.messages) {
      if (this.tokens <= this.size * 0.9 || this.messages.size === 1) break;
      this.delete(oldest);
      this.onLeave(oldest, leaving);
    }
  }

  /** Drops the message `id` and all after it; everything, if it is older than the window. */
  rewind(id: string): void {
    const ids = [...this.messages.keys()];
    for (const later of ids.slice(Math.max(0, ids.indexOf(id)))) this.delete(later);
  }

  private delete(id: string): void {
    this.tokens -= this.messages.get(id)?.tokens ?? 0;
    this.messages.delete(id);
  }
}

/** As much of a conversation as one request can hold, in constant memory however long it is. */
export class Conversation {
  /** Messages, or stretches of plain text, for which there was no room. */
  omitted = 0;
  private count = 0;
  private last?: Message;
  private readonly earlier = new Window(EARLIER_TOKENS, () => this.omitted++);
  private readonly recent = new Window(RECENT_TOKENS, (id, message) => {
    if (message.text && message.role === "user") this.earlier.set(id, message);
    else if (message.text) this.omitted++;
  });

  take(step: Step): void {
    if (step.does === "rewind") {
      if (this.earlier.messages.has(step.id)) this.earlier.rewind(step.id);
      this.recent.rewind(step.id);
    } else if (step.does === "amend") {
      const known = this.recent.messages.get(step.id);
      if (known) this.recent.set(step.id, messageOf(known.role, step.text));
    } else {
      const message = messageOf(step.role, step.text);
      const isRepeat = message.role && message.role === this.last?.role && message.text === this.last.text;
      if (step.id === undefined && (!message.text || isRepeat)) return;
      this.last = message;
      this.recent.set(step.id ?? `\0${this.count++}`, message);
    }
  }

  /** The text to send, with secrets masked, and how many messages in it lost their middle. */
  async render(): Promise<{ text: string; shortened: number }> {
    const messages = [...this.earlier.messages.values(), ...this.recent.messages.values()].filter(({ text }) => text);
    if (!messages.some(({ role }) => role)) {
      const masked = await maskSecrets(withoutInjected(messages.map(({ text }) => text).join("\n")));
      const fits = Math.floor((masked.length * RECENT_TOKENS) / Math.max(1, estimateTokens(masked)));
      return { text: withoutMiddle(masked, fits), shortened: Number(masked.length > fits) };
    }
    const parts: string[] = [];
    let shortened = 0;
    for (const { role, text } of messages) {
      const masked = await maskSecrets(text);
      shortened += Number(masked.length > MESSAGE_LENGTH);
      parts.push(`${role === "user" ? "User" : "Assistant"}:\n${withoutMiddle(masked, MESSAGE_LENGTH)}`);
    }
    return { text: parts.join("\n\n"), shortened };
  }
}

function messageOf(role: Role | undefined, given: string): Message {
  // A terminal escape inside a secret would hide it from the scan.
  const text = printable(role ? withoutMiddle(withoutInjected(given), UNMASKED_LENGTH) : given);
  return { role, text, tokens: estimateTokens(role ? text.slice(0, MESSAGE_LENGTH) : text) + 3 };
}

const withoutMiddle = (text: string, length: number): string =>
  text.length <= length
    ? text
    : [text.slice(0, length / 2), text.slice(-length / 2)].join("\n[…]\n").replace(/\p{Surrogate}/gu, "");

const INJECTED =
  /<(hook_context|session_context|system-reminder)>|^[ \t]*(?:<(memory|update_rule)>|\[(memory|update_rule)\])\r?$/gm;

/** `text` without what we or the host put into it, so that the memory never feeds on itself. */
function withoutInjected(text: string): string {
  const unclosed = new Set<string>();
  let [kept, from] = ["", 0];
  for (const { 1: host, 2: ours, 3: bracketed, index } of text.matchAll(INJECTED)) {
    const closing = bracketed ? `[/${bracketed}]` : `</${host ?? ours}>`;
    if (index < from || unclosed.has(closing)) continue;
    const end = text.indexOf(closing, index);
    if (end < 0) unclosed.add(closing);
    else [kept, from] = [kept + text.slice(from, index), end + closing.length];
  }
  return (kept + text.slice(from)).trim();
}
