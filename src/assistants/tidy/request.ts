import { describeContradiction } from "../../check/contradiction-marks.js";
import type { Doubt } from "../../check/doubts/doubt.js";
import { withoutRepeats } from "../../check/doubts/doubts.js";
import { inert } from "../../context/render-block.js";
import { groupBy } from "../../core/collections.js";
import { areRivals, type Contradiction } from "../../core/contradictions/pairs.js";
import { type Entry, idShortener } from "../../core/entry.js";
import type { Store } from "../../core/store.js";
import { estimateTokens } from "../../core/text.js";
import { type Localized, localized } from "../../messages/catalogue.js";
import type { Language } from "../../messages/language.js";
import { say } from "../../messages/tidy.js";
import { maskSecrets } from "../../secrets/secrets.js";
import { workTreeTop } from "../../store/locate.js";
import { readMemory } from "../../store/memory-file.js";
import { chooseHunks, mayHoldSecrets, readDiff } from "./diffs.js";
import { findQuestions, type Question } from "./questions.js";
import { type Excerpt, findNewer, readPresentCode } from "./rivals.js";

export interface TidyRequest {
  /** Null if there is nothing to ask. */
  prompt: string | null;
  /** The ids of the entries in it. */
  asked: string[];
  /** How many entries did not fit. */
  left: number;
  /** How many were left out because the inbox has an answer about them. */
  waiting: number;
}

/** As many answers as a person will review at a sitting. */
const MOST_ENTRIES = 40;
const MOST_TOKENS = 30_000;
const MOST_FILES = 3;
const LONGEST_ENTRY = 8000;

const showOperations = (placeholder: string): string => `\`\`\`memory
{"op":"update","id":"<id>","text":"${placeholder}"}
{"op":"remove","id":"<id>"}
{"op":"confirm","id":"<id>"}
\`\`\``;

interface Writer {
  language: Language;
  words: Localized<typeof say.request>;
  shorten(id: string): string;
  readDiff(doubt: Doubt): Promise<string[]>;
  findNewer(pair: Contradiction): Entry | undefined;
  readCode(entries: readonly Entry[]): Promise<Excerpt[]>;
}

/** Keeps the repository's text from closing its tag, or passing for an answer. */
const quote = (text: string): string =>
  inert(text)
    .replace(/<(?=\s*\/?\s*(?:entry|text|diff|code)\b[^<>\n]*>)/gi, "&lt;")
    .replace(/(`{3,}|~{3,})(?=\s*memory)/gi, "$1\\");

const quoteLine = (text: string): string => quote(text).replaceAll("\n", " ");

function describeDoubt({ code, name, to, commit, subject }: Doubt, { words }: Writer): string {
  const where = commit ? words.inCommit({ commit: commit.slice(0, 7), subject }) : words.staged();
  if (to) return words.renamed({ name, to, where });
  return code === "code-changed" ? words.changed({ name, where }) : words.gone({ name, where });
}

async function describeChanges({ entry, doubts }: Question, writer: Writer): Promise<string[]> {
  const lines: string[] = [];
  for (const [file, own] of [...groupBy(doubts, ({ file }) => file)].slice(0, MOST_FILES)) {
    lines.push(...withoutRepeats(own).map((doubt) => quoteLine(describeDoubt(doubt, writer))));
    const [first] = own as [Doubt];
    // A file that only moved would show as deleted.
    if (first.to) continue;
    if (mayHoldSecrets(file)) {
      lines.push(writer.words.withheld());
      continue;
    }
    const names = own.filter(({ code }) => code === "stale-name").map(({ name }) => name);
    const hunks = chooseHunks(await writer.readDiff(first), entry.text, names);
    if (hunks) lines.push("<diff>", quoteLine(file), quote(hunks), "</diff>");
  }
  return lines;
}

/** What helps to settle an entry's contradictions. It stands once, with the second entry of each pair. */
async function describeEvidence({ entry, contradictions }: Question, writer: Writer): Promise<string[]> {
  const pairs = contradictions.filter(({ newer }) => newer.id === entry.id);
  if (pairs.length === 0) return [];
  const order = pairs.flatMap((pair) => {
    // The mark on any other pair gives the order of its dates.
    const newer = areRivals(pair) || !pair.isOrderKnown ? writer.findNewer(pair) : undefined;
    const older = newer === pair.newer ? pair.older : pair.newer;
    return newer ? writer.words.order({ newer: writer.shorten(newer.id), older: writer.shorten(older.id) }) : [];
  });
  const excerpts = await writer.readCode([entry, ...pairs.map(({ older }) => older)]);
  return [...order, ...excerpts.flatMap(({ file, lines }) => ["<code>", quoteLine(file), quote(lines), "</code>"])];
}

async function describeQuestion(question: Question, writer: Writer): Promise<string> {
  const { words, language, shorten } = writer;
  const { id, section, date, paths, text } = question.entry;
  const contradictions = question.contradictions.map((pair) => describeContradiction(pair, id, shorten)[language]);
  return [
    `<entry id="${shorten(id)}" section="${section}"${date ? ` date="${date}"` : ""}>`,
    `<text>${quote(text.length > LONGEST_ENTRY ? `${text.slice(0, LONGEST_ENTRY)}…` : text)}</text>`,
    ...(paths.length > 0 ? [`paths: ${quoteLine(paths.join(", "))}`] : []),
    ...contradictions,
    ...(await describeEvidence(question, writer)),
    ...question.repeats.map((other) => words.repeats({ id: shorten(other) })),
    ...question.chores.map((chore) => words.chores[chore]()),
    ...(await describeChanges(question, writer)),
    "</entry>",
  ].join("\n");
}

/** `first` with the entries that it may contradict or repeat, and theirs, since one cannot be judged without the other. */
function gatherRivals(first: Question, byId: ReadonlyMap<string, Question>): Question[] {
  const group = new Set([first]);
  // The loop also visits what it adds to the set.
  for (const { contradictions, repeats } of group) {
    for (const id of [...contradictions.flatMap(({ older, newer }) => [older.id, newer.id]), ...repeats]) {
      const rival = byId.get(id);
      if (rival && group.size < MOST_ENTRIES) group.add(rival);
    }
  }
  return [...group];
}

/** What a model is asked about the entries that need going over. */
export async function buildRequest(store: Store): Promise<TidyRequest> {
  const document = await readMemory(store);
  const { questions, waiting } = await findQuestions(store, document);
  const top = store.root && workTreeTop(store.root);
  const diffs = new Map<string, string[]>();
  const writer: Writer = {
    words: localized(say.request, document.language),
    language: document.language,
    shorten: idShortener(document.entries),
    findNewer: (pair) => findNewer(store, top, pair),
    readCode: async (entries) => (top ? readPresentCode(store, top, entries) : []),
    async readDiff(doubt) {
      const key = `${doubt.baseline} ${doubt.commit} ${doubt.file}`;
      if (top && !diffs.has(key)) diffs.set(key, await readDiff(top, doubt));
      return diffs.get(key) ?? [];
    },
  };
  const byId = new Map(questions.map((question) => [question.entry.id, question]));
  const blocks = new Map<string, string>();
  let tokens = 0;
  for (const question of questions) {
    if (blocks.has(question.entry.id)) continue;
    const group = gatherRivals(question, byId);
    if (blocks.size + group.length > MOST_ENTRIES || tokens > MOST_TOKENS) break;
    for (const member of group) {
      const block = await describeQuestion(member, writer);
      blocks.set(member.entry.id, block);
      tokens += estimateTokens(block);
    }
  }
  const { words } = writer;
  const task = [words.judge(), words.decide(), words.pairs(), words.write(), words.answer()].join("\n");
  const material = await maskSecrets([...blocks.values()].join("\n\n"));
  const prompt =
    blocks.size > 0 ? `${[words.opening(), material, task, showOperations(words.placeholder())].join("\n\n")}\n` : null;
  return { prompt, asked: [...blocks.keys()], left: questions.length - blocks.size, waiting };
}
