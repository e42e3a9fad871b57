import { MemoryError } from "../core/errors.js";
import { partNamed, SECTIONS, type Section } from "../core/section.js";
import { excerpt } from "../core/text.js";
import { dedent } from "../format/lines.js";
import { checkLineCount } from "../format/nesting.js";
import { say as sayContext } from "../messages/context.js";
import { say as sayReply } from "../messages/reply.js";
import { say } from "../messages/reply-rewrite.js";
import { cutOff } from "./cut-off.js";
import type { Fenced } from "./fences.js";
import { type Heading, readHeading } from "./headings.js";
import { isInCode } from "./memory-blocks.js";
import type { Region, Stretch } from "./split-reply.js";

export interface SectionText extends Stretch {
  /** Which of its lines are inside a fence of its own, not counting the marks. */
  codeRows: Set<number>;
  section: Section;
  /** Its heading says that it is unchanged. */
  elided: boolean;
  /** No fence, tag or heading marks its end, so the reply's closing words may be in it. */
  isOpenEnded: boolean;
  /** It was copied as displayed, without its Markdown. */
  isRendered: boolean;
}

/** One version of the file in a reply. */
export interface RewriteVersion {
  sections: SectionText[];
  /** Why it cannot be used, should it be the one that counts. */
  refusal?: MemoryError;
}

/** The depths at which sections are written, the likeliest first. */
const DEPTHS: readonly number[] = [2, 1, 3, 4, 0];

/** What our own block and file hold after the five sections. */
const APPENDICES = [sayContext.personal(), sayContext.recalled()].flatMap(({ en, zh }) => [en, zh]);
const isAppendix = (title: string): boolean =>
  partNamed(title) === "index" || APPENDICES.some((known) => title.startsWith(known.replace(/ ?[(（].*/, "")));

/** Each version of the memory file in a region, in order. */
export function findVersions(region: Region): RewriteVersion[] {
  const headings = region.lines.map((line, row) => {
    const fence = region.fenceAt[row];
    return !fence || mayHoldFile(fence) ? readHeading(line) : undefined;
  });
  const named = (depth: number): number =>
    new Set(headings.flatMap((heading) => (heading?.depth === depth && heading.section) || [])).size;
  const depth = DEPTHS.reduce((best, other) => (named(other) > named(best) ? other : best));
  if (named(depth) === 0) return [];
  checkLineCount(region.lines.length);
  const atDepth = headings.map((heading) => (heading?.depth === depth ? heading : undefined));
  return new VersionCollector(region, atDepth).collect();
}

const mayHoldFile = (fence: Fenced): boolean => fence.kind === "document" && !fence.inItem && !isInCode(fence);

/** Sorts the lines of a region into versions of the file and their sections. */
class VersionCollector {
  private readonly versions: RewriteVersion[] = [];
  private version?: RewriteVersion;
  private text?: SectionText;
  private indent = 0;
  /** The fence around the whole file. */
  private wrapper?: Fenced;
  private readonly region: Region;
  private readonly headings: readonly (Heading | undefined)[];
  private readonly lastSectionRow: number;

  constructor(region: Region, headings: readonly (Heading | undefined)[]) {
    this.region = region;
    this.headings = headings;
    this.lastSectionRow = headings.findLastIndex((heading) => heading?.section);
  }

  collect(): RewriteVersion[] {
    const { lines, fenceAt } = this.region;
    for (let row = 0; row < lines.length; row++) {
      const [line, fence, heading] = [lines[row] as string, fenceAt[row], this.headings[row]];
      const isNested = this.text !== undefined && line.search(/\S/) >= this.indent + 2;
      if (fence?.start === row && !isNested && this.wrapsFile(fence)) {
        this.endVersion();
        this.wrapper = fence;
      } else if (fence?.start === row && !this.holdsWrapper(fence)) {
        this.keepFence(fence);
        row = fence.end - 1;
      } else if (row === this.wrapper?.body.end) this.closeWrapper();
      else if (heading && !isNested) this.takeHeading(heading, row);
      else this.text?.lines.push(dedent(line, this.indent));
    }
    if (this.wrapper) this.closeWrapper();
    return this.versions;
  }

  private wrapsFile(fence: Fenced): boolean {
    const isMidFile =
      this.version?.sections[0]?.section === "overview" && (this.region.isTagged || this.text?.section !== "summary");
    const hasSection = this.headings
      .slice(fence.start, fence.end)
      .some((heading, at) => heading?.section && this.region.fenceAt[fence.start + at] === fence);
    return !this.wrapper && !isMidFile && hasSection;
  }

  /** A whole reply may be fenced, with the file in a fence of its own inside. */
  private holdsWrapper(fence: Fenced): boolean {
    return !this.text && this.headings.slice(fence.start, fence.end).some((heading) => heading?.section);
  }

  private keepFence(fence: Fenced): void {
    if (!fence.isClosed && !fence.inItem && !this.region.isTagged && this.text?.section !== "summary")
      this.markCutOff();
    for (let row = fence.start; this.text && row < fence.end; row++) {
      if (row >= fence.body.start && row < fence.body.end) this.text.codeRows.add(this.text.lines.length);
      this.text.lines.push(dedent(this.region.lines[row] as string, this.indent));
    }
  }

  private closeWrapper(): void {
    if (!this.wrapper?.isClosed) this.markCutOff();
    this.wrapper = undefined;
    this.endVersion();
  }

  private markCutOff(): void {
    const { offset, lines } = this.region;
    if (this.version) this.version.refusal ??= cutOff(sayReply.cutOff.inFence(), offset + lines.length);
  }

  private takeHeading({ section, title, elided, indent, depth }: Heading, row: number): void {
    const isEnclosed = this.region.isTagged || this.wrapper !== undefined;
    const line = this.region.offset + row + 1;
    const isRepeat = this.version?.sections.some((text) => text.section === section);
    const wasLast = this.version?.sections.some((text) => text.section === "summary");
    if (!section) {
      if (this.version && !isAppendix(title) && (isEnclosed || (!wasLast && row < this.lastSectionRow)))
        this.version.refusal ??= extraSection(title, line);
      // Under a heading of its own, what follows an open-ended file is the reply's closing words.
      if (wasLast && !isEnclosed && !isAppendix(title) && this.text) this.text.lines.push("---", title);
      else this.text = undefined;
      return;
    }
    if ((section === "overview" && (isRepeat || !isEnclosed)) || (isRepeat && !isEnclosed && wasLast))
      this.endVersion();
    if (this.text) this.text.isOpenEnded = false;
    if (!this.version) {
      this.version = { sections: [] };
      this.versions.push(this.version);
    }
    const [isOpenEnded, isRendered] = [!isEnclosed, depth === 0];
    this.text = { section, elided, lines: [], codeRows: new Set(), offset: line, isOpenEnded, isRendered };
    this.version.sections.push(this.text);
    this.indent = indent;
  }

  private endVersion(): void {
    this.version = undefined;
    this.text = undefined;
  }
}

const extraSection = (title: string, line: number): MemoryError =>
  new MemoryError("extra-section", say.extraSection({ title: excerpt(title, 40) }), { line });

/** The versions that may count, the latest first. Sections that come in order in several fences are one version. */
export function rankVersions(versions: readonly RewriteVersion[]): RewriteVersion[] {
  const place = (text?: SectionText): number => SECTIONS.indexOf(text?.section ?? "overview");
  const joined: RewriteVersion[] = [];
  for (const version of versions) {
    const previous = joined.at(-1);
    if (previous && place(previous.sections.at(-1)) < place(version.sections[0])) {
      previous.sections = [...previous.sections, ...version.sections];
      previous.refusal ??= version.refusal;
    } else joined.push({ ...version });
  }
  // A few sections after the file, or a lone "Summary", are the model describing its work.
  const whole = joined.filter(({ sections }) => sections.length > 1 && sections[0]?.section === "overview");
  const partial = joined.filter(({ sections }) => sections.some(({ section }) => section !== "summary"));
  return ([whole, partial].find((list) => list.length > 0) ?? joined).toReversed();
}
