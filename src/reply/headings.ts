import { removeCitations } from "../core/citations.js";
import { partNamed, type Section, sectionMeant } from "../core/section.js";
import { headingOf } from "../format/lines.js";
import { trailingElision } from "./phrases.js";

export interface Heading {
  /** The number of `#`, or 0 for a bare line, which is what copying rendered text leaves. */
  depth: number;
  title: string;
  section?: Section;
  /** It says that its section is unchanged. */
  elided: boolean;
  indent: number;
}

/** Reads a `#` heading, or a bare line that names a section. */
export function readHeading(line: string): Heading | undefined {
  const text = removeCitations(line.trimStart());
  const marked = headingOf(text.replace(/^\\(?=#)/, "").replace(/^#\\#/, "##"));
  if (!marked && (text.length > 60 || /^(?:\\?[-+]|[•●◦▪|>]|\\?\* )/.test(text))) return undefined;
  const { rest: title, elided } = trailingElision(marked?.title ?? text);
  const part = partNamed(title) ?? (marked ? sectionMeant(title) : undefined);
  if (!marked && !part) return undefined;
  const section = part === "index" ? undefined : part;
  return { depth: marked?.depth ?? 0, title, section, elided, indent: line.search(/\S/) };
}
