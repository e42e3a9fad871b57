import { say } from "../messages/core.js";
import type { Language } from "../messages/language.js";
import { MemoryError } from "./errors.js";
import { hasCjk, quote } from "./text.js";

export const SECTIONS = ["overview", "conventions", "progress", "issues", "summary"] as const;
export type Section = (typeof SECTIONS)[number];
/** What a `##` heading of the memory can name. */
export type Part = Section | "index";

export const HEADINGS: Record<Language, Record<Part, string>> = {
  en: {
    overview: "Overview",
    conventions: "Conventions",
    progress: "Progress",
    issues: "Known issues",
    summary: "Last session",
    index: "Archive index",
  },
  zh: {
    overview: "项目概况",
    conventions: "关键约定",
    progress: "当前进度",
    issues: "已知问题与踩坑记录",
    summary: "最近一次对话摘要",
    index: "归档索引",
  },
};

/** In the order of the file. */
export const PARTS: readonly Part[] = [...SECTIONS, "index"];
const NUMBERING = /^[^a-z\u4e00-\u9fff]*(?:第?[一二三四五六][、.．)）\s]|[ivx]+[.)]\s)?/;
// Letters of any other script stay, so that only decoration is ignored.
const DECORATION = /[^a-z\u00c0-\u1fff\u3040-\ud7ff]+/g;

const stripDecoration = (name: string): string => name.toLowerCase().replace(NUMBERING, "").replace(DECORATION, "");

const PARTS_BY_NAME = new Map<string, Part>(SECTIONS.map((section) => [section, section]));
for (const part of PARTS) {
  const [en, zh] = [HEADINGS.en[part].toLowerCase().replace(" ", ""), HEADINGS.zh[part]];
  for (const name of [en, zh, en + zh, zh + en]) PARTS_BY_NAME.set(name, part);
}

/** The part that a heading names, in either language or both, however it is decorated. */
export const partNamed = (heading: string): Part | undefined => PARTS_BY_NAME.get(stripDecoration(heading));

const ALIASES: Record<Section, RegExp> = {
  overview: /^(?:projectoverview|项目概[述览要]|概况)$/,
  conventions: /^(?:(?:key)?conventions?|约定)$/,
  progress: /^(?:currentprogress|项?目?进度|当前进展)$/,
  issues: /^(?:(?:known)?issues?(?:andpitfalls)?|已知问题|踩坑记录|已知问题[和及与]踩坑(?:记录)?)$/,
  summary:
    /^(?:(?:last|latest)(?:session|conversation)(?:summary)?|sessionsummary|(?:最近|上次)?(?:一次)?[对会]话摘要)$/,
};

/** The section that a nearly right heading means, such as "Current progress" or "Conventions (updated)". */
export function sectionMeant(heading: string): Section | undefined {
  const bare = heading.replace(/[(（][^()（）]*[)）]\W*$/, "");
  return SECTIONS.find((section) => partNamed(bare) === section || ALIASES[section].test(stripDecoration(bare)));
}

/** @throws {MemoryError} `unknown-section`, with the closest name, unless `name` is a section's key or heading. */
export function parseSection(name: string): Section {
  const part = partNamed(name);
  if (part && part !== "index") return part;
  const closest = closestSection(stripDecoration(name));
  const values = { name: quote(name), sections: SECTIONS };
  throw new MemoryError(
    "unknown-section",
    closest
      ? say.misspeltSection({ ...values, closest: { en: closest, zh: hasCjk(name) ? HEADINGS.zh[closest] : closest } })
      : say.unknownSection(values),
  );
}

function closestSection(name: string): Section | undefined {
  const pairs = Array.from(name.slice(1, 40), (letter, index) => name.charAt(index) + letter);
  const shared = (section: Section): number => {
    const names = `${section} ${stripDecoration(HEADINGS.en[section])} ${HEADINGS.zh[section]}`;
    return pairs.filter((pair) => names.includes(pair)).length;
  };
  const best = SECTIONS.reduce((a, b) => (shared(b) > shared(a) ? b : a));
  return shared(best) > pairs.length * 0.35 ? best : undefined;
}
