import { MemoryError } from "../../errors.js";
import { partNamed, SECTIONS, type Section, sectionMeant } from "../../memory/section.js";
import { excerpt } from "../../memory/text.js";
import { WORDING } from "../context-block.js";
import { closesFence, dedent, type Fence, fenceOf, headingOf, isBlank } from "../lines.js";
import { cutOff } from "./clean.js";
import { trailingElision } from "./phrases.js";
import type { Region } from "./regions.js";

export interface SectionText extends Region {
  section: Section;
  /** Its heading says that it is unchanged. */
  elided: boolean;
  /** No fence, tag or heading marks its end, so the reply's closing words may be in it. */
  isOpenEnded: boolean;
  /** It was copied as displayed, without its Markdown. */
  isRendered: boolean;
}

/** One version of the file in a reply. */
export interface Candidate {
  sections: SectionText[];
  /** Why it cannot be used, should it be the one that counts. */
  fault?: MemoryError;
}

/** `##`, another level, or 0 for a bare line, which is what copying rendered text leaves. */
type Style = number;
const STYLES: readonly Style[] = [2, 1, 3, 4, 0];

interface Heading {
  style: Style;
  title: string;
  section?: Section;
  elided: boolean;
  indent: number;
}

function headingAt(lines: readonly string[], row: number): Heading | undefined {
  const line = lines[row] as string;
  const text = line.trimStart();
  const marked = headingOf(text.replace(/^\\(?=#)/, "").replace(/^#\\#/, "##"));
  if (!marked && (text.length > 60 || /^(?:[-+•|>]|\* )/.test(text))) return undefined;
  const { rest: title, elided } = trailingElision(marked?.title ?? text);
  const part = partNamed(title) ?? (marked ? sectionMeant(title) : undefined);
  if (!marked && !part) return undefined;
  return {
    style: marked?.depth ?? 0,
    title,
    section: part === "index" ? undefined : part,
    elided,
    indent: line.length - text.length,
  };
}

/** What our own block and file hold after the five sections. */
const isAppendix = (title: string): boolean =>
  partNamed(title) === "index" ||
  Object.values(WORDING).some(({ personal, recalled }) =>
    [personal, recalled].some((known) => title.startsWith(known.replace(/ ?[(（].*/, ""))),
  );

/** Each version of the memory file in a region, in order. */
export function findCandidates(region: Region, isTagged: boolean): Candidate[] {
  const headings = region.lines.map((_, row) => headingAt(region.lines, row));
  const named = (style: Style): number =>
    new Set(headings.flatMap((heading) => (heading?.style === style && heading.section) || [])).size;
  const style = STYLES.reduce((best, other) => (named(other) > named(best) ? other : best));
  if (named(style) === 0) return [];
  return new Scanner(
    region,
    headings.map((heading) => (heading?.style === style ? heading : undefined)),
    isTagged,
  ).scan();
}

class Scanner {
  private readonly candidates: Candidate[] = [];
  private candidate?: Candidate;
  private text?: SectionText;
  private indent = 0;
  /** The fence around the whole file, and one inside it. */
  private wrapper?: Fence;
  private inner?: Fence;
  private readonly region: Region;
  private readonly headings: readonly (Heading | undefined)[];
  private readonly isTagged: boolean;

  constructor(region: Region, headings: readonly (Heading | undefined)[], isTagged: boolean) {
    this.region = region;
    this.headings = headings;
    this.isTagged = isTagged;
  }

  scan(): Candidate[] {
    this.region.lines.forEach((line, row) => {
      const [fence, heading] = [fenceOf(line), this.headings[row]];
      const isNested = this.text !== undefined && line.search(/\S/) >= this.indent + 2;
      if (this.inner) this.continueInner(line);
      else if (fence && !isNested) this.onFence(fence, row);
      else if (heading && !isNested) this.onHeading(heading, row);
      else this.keep(line);
    });
    if (this.candidate && (this.wrapper || (this.inner && !this.isTagged))) {
      this.candidate.fault ??= cutOff("before its closing fence", this.region.offset + this.region.lines.length);
    }
    return this.candidates;
  }

  private keep(line: string): void {
    this.text?.lines.push(dedent(line, this.indent));
  }

  private continueInner(line: string): void {
    if (closesFence(this.inner as Fence, line)) this.inner = undefined;
    this.keep(line);
  }

  private onFence(fence: Fence, row: number): void {
    const line = this.region.lines[row] as string;
    if (this.wrapper && closesFence(this.wrapper, line) && !this.opensExample(row)) {
      this.wrapper = undefined;
      this.finish();
    } else if (!this.wrapper && this.opensWrapper(fence, row)) {
      this.finish();
      this.wrapper = fence;
    } else {
      this.inner = fence;
      this.keep(line);
    }
  }

  /** The first row after `row` with a fence, and whether a section starts on the way. */
  private lookAhead(row: number): { fenceRow: number; section?: Section } {
    let section: Section | undefined;
    let at = row + 1;
    for (; at < this.region.lines.length && !fenceOf(this.region.lines[at] as string); at++)
      section ??= this.headings[at]?.section;
    return { fenceRow: at, section };
  }

  private opensWrapper({ info }: Fence, row: number): boolean {
    const isMidFile =
      (this.candidate?.sections.length ?? 0) > 0 &&
      (this.isTagged || this.text?.section !== "summary") &&
      this.candidate?.sections[0]?.section === "overview";
    return (
      !isMidFile &&
      /^(?:|markdown\b.*|md\b.*|text|txt|plaintext|memory|.*\.md)$/.test(info) &&
      this.lookAhead(row).section !== undefined
    );
  }

  /** Models nest fences of the same length, so a bare one opens an example if the file goes on after its partner. */
  private opensExample(row: number): boolean {
    const { lines } = this.region;
    const partner = this.lookAhead(row);
    if (partner.section || fenceOf(lines[partner.fenceRow] ?? "")?.info !== "" || isBlank(lines[row + 1])) return false;
    const after = this.lookAhead(partner.fenceRow);
    const isUnfinished = this.candidate?.sections[0]?.section === "overview" && this.text?.section !== "summary";
    const isIntroduced = isBlank(lines[row - 1]) || /[:：]$/.test(lines[row - 1] ?? "");
    return isUnfinished || (after.fenceRow < lines.length && isIntroduced);
  }

  private onHeading({ section, title, elided, indent, style }: Heading, row: number): void {
    const isEnclosed = this.isTagged || this.wrapper !== undefined;
    const line = this.region.offset + row + 1;
    const isRepeat = this.candidate?.sections.some((text) => text.section === section);
    const wasLast = this.candidate?.sections.some((text) => text.section === "summary");
    if (!section) {
      if (this.candidate && !isAppendix(title) && (isEnclosed || (!wasLast && this.lookAhead(row).section)))
        this.candidate.fault ??= extraSection(title, line);
      // Under a heading of its own, what follows an open-ended file is the reply's closing words.
      if (wasLast && !isEnclosed && !isAppendix(title) && this.text) this.text.lines.push("---", title);
      else this.text = undefined;
      return;
    }
    if ((section === "overview" && (isRepeat || !isEnclosed)) || (isRepeat && !isEnclosed && wasLast)) this.finish();
    if (this.text) this.text.isOpenEnded = false;
    if (!this.candidate) {
      this.candidate = { sections: [] };
      this.candidates.push(this.candidate);
    }
    this.text = { section, elided, lines: [], offset: line, isOpenEnded: !isEnclosed, isRendered: style === 0 };
    this.candidate.sections.push(this.text);
    this.indent = indent;
  }

  private finish(): void {
    this.candidate = undefined;
    this.text = undefined;
  }
}

const extraSection = (title: string, line: number): MemoryError =>
  new MemoryError("extra-section", `The rewrite has a section "${excerpt(title, 40)}", which is not one of the five.`, {
    hint: "Make it a ### heading inside one of the five sections.",
    line,
  });

/** The versions that may count, the latest first. Sections that come in order in several fences are one version. */
export function rankCandidates(candidates: readonly Candidate[]): Candidate[] {
  const place = (text?: SectionText): number => SECTIONS.indexOf(text?.section ?? "overview");
  const joined: Candidate[] = [];
  for (const candidate of candidates) {
    const previous = joined.at(-1);
    if (!previous || place(previous.sections.at(-1)) >= place(candidate.sections[0])) joined.push({ ...candidate });
    else
      Object.assign(previous, {
        sections: [...previous.sections, ...candidate.sections],
        fault: previous.fault ?? candidate.fault,
      });
  }
  // A few sections after the file, or a lone "Summary", are the model describing its work.
  const whole = joined.filter(({ sections }) => sections.length > 1 && sections[0]?.section === "overview");
  const partial = joined.filter(({ sections }) => sections.some(({ section }) => section !== "summary"));
  return ([whole, partial].find((list) => list.length > 0) ?? joined).toReversed();
}
