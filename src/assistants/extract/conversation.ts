import { printable } from "../../core/text.js";
import type { Role, Step } from "./records.js";

export interface ChatMessage {
  /** A stretch of plain text has none. An edit is the new text of a message whose author is not known. */
  role?: Role | "edit";
  text: string;
  /** The byte at which its first line starts. Reading from there gives it, and all later messages, again. */
  offset: number;
  id?: string;
}

/** The words of a transcript, as they stand after its corrections. */
export class Conversation {
  readonly messages: ChatMessage[] = [];
  private readonly byId = new Map<string, ChatMessage>();
  private readonly opening: RegExp;

  /** `injectedTags` are those around what assistants add to a message. */
  constructor(injectedTags: readonly string[]) {
    const ours = String.raw`^[ \t]*(?:<(memory|update_rule)>|\[(memory|update_rule)\])\r?$`;
    this.opening = new RegExp(`<(${injectedTags.join("|")})>|${ours}`, "gm");
  }

  /** `text` without what we or an assistant put into it, so that the memory never feeds on itself. */
  cutInjected(text: string): { rest: string; missingTags: Set<string> } {
    const missingTags = new Set<string>();
    let [kept, from] = ["", 0];
    for (const { 1: theirs, 2: ours, 3: bracketed, index } of text.matchAll(this.opening)) {
      const closing = bracketed ? `[/${bracketed}]` : `</${theirs ?? ours}>`;
      if (index < from || missingTags.has(closing)) continue;
      const end = text.indexOf(closing, index);
      if (end < 0) missingTags.add(closing);
      else [kept, from] = [kept + text.slice(from, index), end + closing.length];
    }
    return { rest: kept + text.slice(from), missingTags };
  }

  take(step: Step, offset: number): void {
    if (step.does === "rewind") {
      this.rewind(step.id);
      return;
    }
    // A terminal escape inside a secret would hide it from the scan.
    const text = printable(this.cutInjected(step.text).rest);
    const known = step.id === undefined ? undefined : this.byId.get(step.id);
    if (known) known.text = text;
    // An earlier run has read the message that it amends, but not these words.
    else if (step.does === "amend") this.add({ role: "edit", text, offset });
    else this.add({ role: step.role, text, offset, id: step.id });
  }

  private add(message: ChatMessage): void {
    const { role, text, id } = message;
    const last = this.messages.at(-1);
    const isRepeat = role === last?.role && text === last?.text;
    if (role && id === undefined && (!text || isRepeat)) return;
    this.messages.push(message);
    if (id !== undefined) this.byId.set(id, message);
  }

  /** Drops the message `id` and all after it; everything, if an earlier run read it. */
  private rewind(id: string): void {
    const first = this.messages.findLastIndex((message) => message.id === id);
    for (const dropped of this.messages.splice(Math.max(0, first))) {
      if (dropped.id !== undefined) this.byId.delete(dropped.id);
    }
  }
}
