import type { Doubt } from "../../check/doubts/doubt.js";
import { findDoubts } from "../../check/doubts/doubts.js";
import { expendable } from "../../core/ageing.js";
import { type Contradiction, listContradictions } from "../../core/contradictions/pairs.js";
import { daysBefore, localDay } from "../../core/dates.js";
import type { Entry } from "../../core/entry.js";
import { COMFORTABLE_LINES } from "../../core/limits.js";
import type { Store } from "../../core/store.js";
import { isLong } from "../../core/text.js";
import { readProposal, scanInbox } from "../../store/inbox.js";
import { maskedDocument, type ScannedDocument } from "../../store/memory-file.js";
import { recentlyUsed } from "../../store/usage.js";
import { findRepeats } from "./repeats.js";

/** An entry to ask about, and why. */
export interface Question {
  /** With secrets masked. */
  entry: Entry;
  doubts: Doubt[];
  contradictions: Contradiction[];
  /** The ids of the entries that it may repeat. */
  repeats: string[];
  chores: ("finished" | "long" | "old")[];
}

const OLD_DAYS = 14;
/** About as much as the tightest hook can send beside the rule. */
const COMFORTABLE_BYTES = 8000;
/** For this long, a confirmation also answers whether an entry is worth its lines. */
const CONFIRMED_DAYS = 30;

const DONE =
  /\b(?:done|finished|completed?|shipped|merged|landed|fixed|released|implemented|resolved)\b|^\[x\]|[✅✔✓]|完成|完毕|搞定|已经?(?:上线|合并|修复|发布|实现|解决)/i;
const NOT_YET =
  /(?:\b(?:not|until|once|when|after|be|half|partly|almost|nearly)|n't) (?:\w+ )?(?:done|finished|complete|shipped|merged|landed|fixed|released|implemented|resolved)|[未没待]有?完成|完成[后前]/i;

const isFinished = ({ section, text, pinned }: Entry): boolean =>
  section === "progress" && !pinned && DONE.test(text) && !NOT_YET.test(text);

/** Old progress and issues, but only of a memory that has grown too long. */
function findOld(store: Store, { entries, lineCount, source }: ScannedDocument, today: string): Set<string> {
  if (lineCount <= COMFORTABLE_LINES && Buffer.byteLength(source) <= COMFORTABLE_BYTES) return new Set();
  const [used, limit] = [recentlyUsed(store, today), daysBefore(today, OLD_DAYS)];
  const old = expendable(entries, { today }).filter(({ id, date }) => (date ?? "") < limit && !used.has(id));
  return new Set(old.map(({ id }) => id));
}

/** What may be false comes before what only takes room. */
function rank({ doubts, contradictions }: Question): number {
  if (contradictions.length > 0) return 0;
  if (doubts.some(({ code }) => code !== "code-changed")) return 1;
  return doubts.length > 0 ? 2 : 3;
}

/** What there is to ask, the most pressing first, and how many more entries have an answer in the inbox already. */
export async function findQuestions(
  store: Store,
  document: ScannedDocument,
): Promise<{ questions: Question[]; waiting: number }> {
  const today = localDay(new Date());
  const proposals = scanInbox(store).slots.flatMap((slot) => readProposal(slot) ?? []);
  const answered = new Set(proposals.filter(({ stale }) => !stale).map(({ target }) => target));
  const doubts = await findDoubts(store, document.entries);
  const contradictions = listContradictions(document);
  const old = findOld(store, document, today);
  const isUnconfirmed = ({ confirmed = "" }: Entry): boolean => confirmed < daysBefore(today, CONFIRMED_DAYS);
  const repeated = findRepeats(document.entries.filter(isUnconfirmed)).map((pair) => pair.map(({ id }) => id));
  const questions: Question[] = [];
  let waiting = 0;
  for (const entry of maskedDocument(document).entries) {
    const { id, section, text } = entry;
    const chores: Question["chores"] = [];
    if (isUnconfirmed(entry)) {
      if (isFinished(entry)) chores.push("finished");
      else if (old.has(id)) chores.push("old");
      if (section !== "summary" && isLong(text)) chores.push("long");
    }
    const own = contradictions.filter(({ older, newer }) => older.id === id || newer.id === id);
    // An answer about either of two entries is an answer about the pair.
    const open = own.filter(({ older, newer }) => !answered.has(older.id) && !answered.has(newer.id));
    const isRival = (other: string): boolean => own.some(({ older, newer }) => [older.id, newer.id].includes(other));
    const twins = repeated
      .flatMap((pair) => (pair.includes(id) ? pair : []))
      .filter((other) => other !== id && !isRival(other));
    const repeats = twins.filter((other) => !answered.has(other));
    const question = { entry, doubts: doubts.get(id) ?? [], contradictions: open, repeats, chores };
    const others = question.doubts.length + chores.length;
    if (!answered.has(id) && others + open.length + repeats.length > 0) questions.push(question);
    else if (others + own.length + twins.length > 0) waiting++;
  }
  return { questions: questions.sort((a, b) => rank(a) - rank(b)), waiting };
}
