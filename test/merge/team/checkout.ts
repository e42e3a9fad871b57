// One person's clone: what they can do to the memory, and how they deal with git.
import fs from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import { MEMORY } from "../../support/repo.js";
import { Ledger } from "./ledger.js";

/** Each text names its fact, and has a serial number that no other text has. */
const factOf = (text) => /\bfact\d+/.exec(text)[0];
const serialOf = (text) => Number(/take(\d+)/.exec(text)[1]);
const newest = (texts) => texts.toSorted((a, b) => serialOf(b) - serialOf(a))[0];
const CONFLICT = /^<{7} .*\n(.*\n)={7}\n(.*\n)>{7} .*\n/gm;

export class Checkout {
  ledger = new Ledger();
  /** Someone else has its commits, so they may not be rewritten. */
  isShared = false;
  readonly dir: string;

  /** `world` has the test's `repo`, the seeded `pick`, `nextSerial`, `hasChangeFiles` and the `diary` of commands. */
  constructor(
    readonly world,
    readonly name: string,
  ) {
    this.dir = path.join(world.repo.top, name);
  }

  try(program, ...args) {
    const result = this.world.repo.exec(program, args, { cwd: this.dir, env: { GIT_EDITOR: ":" } });
    this.world.diary.push(`${this.name}$ ${program} ${args.join(" ")} -> ${result.status}`);
    return result;
  }

  run(program, ...args) {
    const { status, stdout, stderr } = this.try(program, ...args);
    expect(status, stdout + stderr).toBe(0);
    return stdout.trim();
  }

  git = (...args) => this.run("git", ...args);
  memory = (...args) => this.run("claude-mem", ...args);

  commit() {
    this.git("add", "-A");
    this.git("commit", "-q", "--allow-empty", "-m", `Work ${this.world.nextSerial()}`);
  }

  look() {
    const { entries, archive } = JSON.parse(this.memory("export", "--json"));
    const withFact = (entry) => ({ ...entry, fact: factOf(entry.text) });
    return { live: entries.map(withFact), archived: archive.map(withFact) };
  }

  private rewrite(from, to) {
    const file = path.join(this.dir, MEMORY);
    fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace(from, to));
    this.world.diary.push(`${this.name} edits ${from}`);
  }

  /** The words of two facts have nothing in common. */
  private word(fact = `fact${this.world.nextSerial()}`) {
    return { fact, text: `${fact} north${fact} south${fact} east${fact} take${this.world.nextSerial()}.` };
  }

  add(section = this.world.pick(["conventions", "progress", "issues"])) {
    const { fact, text } = this.word();
    this.memory("add", section, text);
    this.ledger.decide({ fact, text });
  }

  /** Makes one change to the memory, chosen at random. */
  change() {
    const { pick, hasChangeFiles } = this.world;
    const { live, archived } = this.look();
    const byHand = hasChangeFiles ? [] : ["edit by hand", "delete by hand"];
    const action = pick([
      "add",
      "summary",
      "update",
      "update",
      "remove",
      "archive",
      "restore",
      "restore",
      "pin",
      ...byHand,
    ]);
    const isOut = ({ fact }) => !live.some((entry) => entry.fact === fact);
    // An earlier wording is not restored.
    const isLastWording = ({ fact, text }) =>
      text === newest(archived.flatMap((entry) => (entry.fact === fact ? entry.text : [])));
    const candidates = action === "restore" ? archived.filter(isOut).filter(isLastWording) : live;
    const entry = pick(candidates.filter(({ section, reason }) => section !== "summary" && reason !== "replaced"));
    if (action === "add" || !entry) return this.add();
    const { id, fact, text, pinned } = entry;

    if (action === "summary") {
      const summary = this.word();
      this.memory("summary", summary.text);
      for (const old of live.filter(({ section }) => section === "summary")) this.ledger.decide({ fact: old.fact });
      this.ledger.decide(summary);
    } else if (action === "update" || action === "edit by hand") {
      const next = this.word(fact);
      if (action === "update") this.memory("update", id, next.text);
      else this.rewrite(text, next.text);
      this.ledger.decide({ ...next, pinned, isEdit: true });
    } else if (action === "restore") {
      this.memory("restore", id);
      this.ledger.decide({ fact, text, pinned });
    } else if (action === "pin") {
      this.memory(pinned ? "unpin" : "pin", id);
      this.ledger.decide({ fact, text, pinned: !pinned, isPin: true });
    } else {
      if (action === "delete by hand") this.rewrite(new RegExp(`- ${text}.*\n`), "");
      else this.memory(action, id);
      this.ledger.decide({ fact, isRemoval: action === "remove" });
    }
    if (byHand.includes(action)) this.ledger.erase(text);
  }

  /** Runs a git command that brings in what `news` knows, deals with conflicts as the manual says, and judges the result. */
  takeIn(news: Ledger, ...args) {
    this.ledger.learn(news);
    const disputed = new Set<string>();
    for (let result = this.try("git", ...args); result.status !== 0; ) {
      expect(this.world.hasChangeFiles, `change files conflict: ${result.stdout}`).toBe(false);
      expect(this.git("ls-files", "--unmerged"), `git refuses: ${result.stderr}`).not.toBe("");
      if (this.try("claude-mem", "resolve").status !== 0) this.keepNewest(disputed);
      if (args[0] === "stash") {
        this.git("stash", "drop");
        break;
      }
      result = args.includes("--rebase") ? this.try("git", "rebase", "--continue") : { status: 0 };
    }
    if (this.world.hasChangeFiles) this.removeRivals(disputed);
    if (this.git("status", "--porcelain") || this.try("git", "rev-parse", "--verify", "MERGE_HEAD").status === 0)
      this.commit();
    this.judge(disputed);
  }

  private keepNewest(disputed) {
    this.rewrite(CONFLICT, (_, ours, theirs) => {
      const fact = factOf(ours);
      expect(factOf(theirs) === fact && this.ledger.hasRivals(fact), `needless conflict: ${ours}${theirs}`).toBe(true);
      disputed.add(fact);
      for (const line of [ours, theirs]) this.ledger.erase(/fact.*?\./.exec(line)[0]);
      return newest([ours, theirs]);
    });
    expect(fs.readFileSync(path.join(this.dir, MEMORY), "utf8")).not.toContain("<<<<<<<");
    this.git("add", "-A");
  }

  /** Change files show both of two rival updates. */
  private removeRivals(disputed) {
    const { live } = this.look();
    for (const { id, fact, text } of live) {
      const wordings = live.flatMap((entry) => (entry.fact === fact ? entry.text : []));
      if (text === newest(wordings) || !this.ledger.hasRivals(fact)) continue;
      this.memory("remove", id);
      disputed.add(fact);
    }
  }

  /** What became of the `disputed` facts was a person's choice. */
  judge(disputed = new Set<string>()) {
    const { live, archived } = this.look();
    for (const fact of disputed) {
      const { text, pinned } = live.find((entry) => entry.fact === fact) ?? {};
      this.ledger.decide({ fact, text, pinned });
    }
    expect(this.ledger.judge(live, archived)).toEqual([]);
    this.memory("check");
  }
}
