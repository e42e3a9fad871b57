// Whether a file says what an entry says. Both are read as sentences, without what import and export change: bullets,
// wrapping, escapes and emphasis. In doubt the answer is no, which costs only a repetition.
import { addTo } from "./collections.js";
import { type Entry, isImported } from "./entry.js";
import { removeLabel } from "./label.js";

interface Block {
  text: string;
  kind: "heading" | "item" | "prose" | "code";
  /** A heading's level, or else its indentation. */
  depth: number;
}

interface Sentence {
  key: string;
  isCode: boolean;
  /** A heading or lead-in above it reverses it, as "Never do these:" does. */
  isReversed: boolean;
  /** The key of a lead-in that limits it, as "On Windows:" does. */
  condition?: string;
}

const FRONT_MATTER = /^\uFEFF?---\r?\n(?=[\w-]+:)[\s\S]*?\n---(?=\r?\n|$)/;
const MARKERS = /^(?:[ \t>]|(?:[-*+•]|\d{1,9}[.)])[ \t])*/;
const SENTENCE_END = /(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|etc)\.)\s+(?![a-z\s])|(?<=[。！？])/;
const REVERSING =
  /\b(?:never|not|don['’]?ts?|avoid|forbidden|prohibited|banned|bad|wrong|incorrect|anti-?patterns?|mistakes|deprecated|obsolete|outdated|rejected|no longer)\b|❌|禁止|严禁|不要|不得|不再|切勿|避免|反例|错误(?:做法|示[例范])|废弃|弃用|过时/i;
const LIMITING =
  /^\W*(?:if|when|unless|only|on|for(?! example| instance)|in(?! particular| general| short| addition| practice)|before|after|until)\b|^\W*(?:如果|若|当|仅|只有|在|对于)|时[:：]/i;

/** Tests whether an entry stands whole in one of the files, as whole sentences that mean the same there. */
export function makeStandsInTest(
  fileTexts: readonly string[],
): (entry: Pick<Entry, "text" | "group" | "source">) => boolean {
  const starts = new Map<string, { sentences: Sentence[]; at: number }[]>();
  for (const text of fileTexts) {
    const sentences = readSentences(text.replace(FRONT_MATTER, ""));
    for (const [at, { key }] of sentences.entries()) addTo(starts, key, { sentences, at });
  }
  return ({ text, group = "", source }) => {
    const own = readSentences(text);
    const [first] = own;
    if (!first) return false;
    return (starts.get(first.key) ?? []).some(({ sentences, at }) => {
      const { isCode, isReversed, condition } = sentences[at] as Sentence;
      // A fence is an example of something, and makes no rule of a line in it.
      if (isCode && !first.isCode) return false;
      // Import keeps headings, and the lead-in of a long list, as the group.
      if (isReversed !== REVERSING.test(group)) return false;
      // Where import could not keep a lead-in, its copy says nothing that the file does not say better.
      if (condition && !isImported({ source }) && !toKey(group).includes(condition)) return false;
      return own.every(({ key }, offset) => sentences[at + offset]?.key === key);
    });
  };
}

/** Case counts in flags, names and code, but not at the start of an ordinary word. */
const toKey = (text: string): string =>
  text
    .replace(/\*\*([^*]+)\*\*/g, "$1")
    .replace(/(?<![\w`./-])[A-Z](?=[a-z]*(?![\w`]))/g, (capital) => capital.toLowerCase())
    .replace(/[\uff01-\uff5e]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replaceAll("&lt;", "<")
    .replace(/[.。]\s*$|[\s`\\]+/g, "");

function readSentences(markdown: string): Sentence[] {
  const sentences: Sentence[] = [];
  let headings: Block[] = [];
  let leadIns: Block[] = [];
  for (const block of readBlocks(markdown)) {
    const { kind, depth } = block;
    if (kind === "heading") headings = headings.filter((above) => above.depth < depth);
    // A paragraph leads into the list or fence below it, and an item into what is indented under it.
    const isUnder = (above: Block): boolean => above.depth < depth || (above.kind === "prose" && kind !== "prose");
    leadIns = kind === "heading" ? [] : leadIns.filter(isUnder);
    const isReversed = [...headings, ...leadIns].some(({ text }) => REVERSING.test(text));
    const limit = leadIns.findLast(({ text }) => LIMITING.test(text));
    const condition = limit && toKey(limit.text);
    const text = removeLabel(block.text.trimEnd());
    const parts = text.split(SENTENCE_END);
    for (const key of parts.map(toKey))
      if (key) sentences.push({ key, isCode: kind === "code", isReversed, condition });
    if (kind === "heading") headings.push(block);
    else if (kind !== "code" && /[:：][*_]{0,2}$|^\*\*[^*]+\*\*$/.test(text))
      leadIns.push({ ...block, text: parts.at(-1) ?? "" });
  }
  return sentences;
}

/** Paragraphs, items, headings and table rows, each on one line, and without the comments that assistants strip. */
function readBlocks(markdown: string): Block[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  let fence = "";
  let isInComment = false;
  for (let line of markdown.split(/\r\n|\r|\n/)) {
    if (!fence && (isInComment || line.includes("<!--"))) {
      const given: string = isInComment ? `<!--${line}` : line;
      isInComment = false;
      line = given.replace(/`[^`]*`|<!--.*?(-->|$)/g, (found, end?: string) => {
        if (end === "") isInComment = true;
        return end === undefined ? found : "";
      });
    }
    const markers = MARKERS.exec(line)?.[0] ?? "";
    const text = line.slice(markers.length).trim();
    const mark = /^(?:`{3,}(?=[^`]*$)|~{3,})/.exec(text)?.[0];
    if (mark && (!fence || (mark === text && mark.startsWith(fence)))) {
      fence = fence ? "" : mark;
      open = undefined;
      continue;
    }
    const level = /^#{1,6}(?= )/.exec(text)?.[0].length ?? 0;
    const isItem = /[^\s>]/.test(markers);
    const isUnderline = /^(?:-{3,}|={3,})$/.test(text);
    if (isUnderline && open?.kind === "prose") Object.assign(open, { kind: "heading", depth: text[0] === "=" ? 1 : 2 });
    if (!text || isUnderline) open = undefined;
    else if (open && !isItem && !level && text[0] !== "|") open.text += ` ${text}`;
    else {
      let kind: Block["kind"] = isItem ? "item" : "prose";
      if (fence) kind = "code";
      else if (level && !isItem) kind = "heading";
      const block = { text: text.slice(level).trim(), kind, depth: kind === "heading" ? level : line.search(/\S/) };
      blocks.push(block);
      open = level ? undefined : block;
    }
  }
  return blocks;
}
