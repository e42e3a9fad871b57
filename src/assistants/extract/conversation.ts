import { printable } from "../../core/text.js";
import { withoutInjected } from "./injected.js";
import type { Speaker, Step } from "./records.js";

export interface Message {
  /** A stretch of plain text has none. */
  role?: Speaker;
  text: string;
  /** The byte at which its first line starts. Reading from there gives it, and all later messages, again. */
  offset: number;
  id?: string;
}

/** The words of a transcript, as they stand after its corrections. */
export class Conversation {
  readonly messages: Message[] = [];
  private readonly byId = new Map<string, Message>();

  take(step: Step, offset: number): void {
    if (step.does === "rewind") {
      this.rewind(step.id);
      return;
    }
    // A terminal escape inside a secret would hide it from the scan.
    const text = printable(withoutInjected(step.text));
    const known = step.id === undefined ? undefined : this.byId.get(step.id);
    if (known) known.text = text;
    // An earlier run has read the message that it amends, but not these words.
    else if (step.does === "amend") this.add({ role: "edit", text, offset });
    else this.add({ role: step.role, text, offset, id: step.id });
  }

  private add(message: Message): void {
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
