// What people have decided about each fact, and who knows of it. It uses nothing of the product.

export interface Decision {
  fact: string;
  /** The wording that the fact has afterwards, or nothing if it is out of the memory. */
  text?: string;
  pinned?: boolean;
  isEdit?: boolean;
  isPin?: boolean;
  /** By the command, which a pin does not beat. */
  isRemoval?: boolean;
  /** The decisions about this fact that its maker knew of. */
  follows: Set<Decision>;
}

export class Ledger {
  private decisions = new Set<Decision>();
  /** Every text that has been stored. */
  private written = new Set<string>();
  /** The texts that a person deleted or overwrote by hand. */
  private erased = new Set<string>();

  decide(decision: Omit<Decision, "follows">) {
    this.decisions.add({ ...decision, follows: new Set(this.about(decision.fact)) });
    if (decision.text) this.written.add(decision.text);
  }

  erase(text: string) {
    this.erased.add(text);
  }

  learn(other: Ledger) {
    for (const decision of other.decisions) this.decisions.add(decision);
    for (const text of other.written) this.written.add(text);
    for (const text of other.erased) this.erased.add(text);
    return this;
  }

  copy() {
    return new Ledger().learn(this);
  }

  private about(fact: string) {
    return [...this.decisions].filter((decision) => decision.fact === fact);
  }

  /** The decisions that no other follows. There are several if people did not know of each other. */
  private latest(fact: string) {
    const all = this.about(fact);
    return all.filter((decision) => !all.some(({ follows }) => follows.has(decision)));
  }

  /** A pin, set or restored, passes to parallel edits, and may keep one that then aged or was deleted by hand. */
  private withEdits(decision: Decision) {
    const all = this.about(decision.fact);
    const isRetired = (edit) => all.some((later) => (later.isEdit || later.isRemoval) && later.follows.has(edit));
    const edits = all.filter((other) => other.isEdit && !decision.follows.has(other) && !isRetired(other));
    return decision.isPin || decision.pinned ? [decision, ...edits] : [decision];
  }

  /** Whether two people ever gave the fact different wordings without knowing of each other. */
  hasRivals(fact: string) {
    const all = this.about(fact).filter(({ text }) => text);
    return all.some((a) => all.some((b) => a.text !== b.text && !a.follows.has(b) && !b.follows.has(a)));
  }

  /** What is wrong with a memory that has these entries, in words. */
  judge(live: { fact: string; text: string; pinned: boolean }[], archived: { text: string }[]) {
    const shown = new Set([...live, ...archived].map(({ text }) => text));
    const faults = [...this.written].flatMap((text) =>
      shown.has(text) || this.erased.has(text) ? [] : `lost: ${text}`,
    );
    for (const fact of new Set([...this.decisions, ...live].map((item) => item.fact))) {
      const latest = this.latest(fact);
      const [entry, second] = live.filter((item) => item.fact === fact);
      const editBeatsRemoval =
        latest.some(({ isEdit }) => isEdit) && latest.every(({ isEdit, text }) => isEdit || !text);
      const allowed = latest.filter(({ text }) => text || !editBeatsRemoval).flatMap((own) => this.withEdits(own));
      if (second) faults.push(`twice: ${entry.text} and ${second.text}`);
      else if (!allowed.some(({ text }) => text === entry?.text))
        faults.push(`${fact} is ${entry?.text ?? "out"}, not ${allowed.map(({ text }) => text ?? "out").join(" or ")}`);
      else if (entry && latest.length === 1 && entry.pinned !== Boolean(latest[0].pinned))
        faults.push(`wrong pin: ${entry.text}`);
    }
    return faults;
  }
}
