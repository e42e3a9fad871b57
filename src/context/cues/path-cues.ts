import { findMentions } from "../../check/doubts/mentions.js";
import { DAY_MS } from "../../core/dates.js";
import { type Entry, isImported } from "../../core/entry.js";
import { isHardRule } from "../../core/hard-rule.js";
import { isBareName, isGlob, withoutExclusions } from "../../core/paths.js";
import type { Section } from "../../core/section.js";
import { CUE, type GlobPattern } from "./table.js";

export interface PathCue {
  key: string;
  /** The higher comes first: by section, then by how narrow the scope is, then by date. */
  rank: number;
  glob?: GlobPattern;
}

const SECTION_RANKS: Record<Section, number> = { conventions: 3, issues: 3, overview: 2, progress: 1, summary: 0 };
/** A folder or a glob ranks below these, by its depth. */
const SCOPE_RANKS = { file: 255, namedFile: 254, namedEnding: 253 };
const LAST_DAY = 0xffff;

/** Names that a project has many of, or that hold most of it. Alone they tell no file from another. */
const COMMON_NAMES = new Set(
  `index main mod lib __init__ readme package go page layout route doc docs test tests spec __tests__ src source app apps
  packages crates modules internal pkg cmd java kotlin resources components build dist node_modules`.split(/\s+/),
);
const isDistinctive = (path: string): boolean =>
  path.split("/").some((part) => !COMMON_NAMES.has(part.toLowerCase().replace(/\.\w+$/, "")));

const rankDepth = (path: string): number =>
  4 * Math.min(60, path.split("/").filter((part) => part && !isGlob(part)).length);

/** A path as it is written in a text, where a call such as `db.close` or a version is none. */
const FILE_NAME = /[^/.]\.[a-z]\w{0,9}$|(?:^|\/)(?:\.[a-z][\w.-]+|[A-Z]\w+file)$/i;
/** A glob in backticks that says more than a file type does, such as `*.pb.go` or `db/*.sql`. */
const NAMED_GLOB = /(?<=`)(?!(?:\*\*\/)?\*\.[\w{},]+`)(?=[^`]*[./])(?=[^`]*\w)[\w./{},-]*\*[\w./{},*-]*(?=`)/g;

async function compileGlob(glob: string): Promise<GlobPattern> {
  const { source } = (await import("../../core/globs.js")).globToRegExp(glob);
  // What stands in brackets or after a `!` need not be in the path, nor need the slash beside `**`.
  const pieces = glob.startsWith("!") ? [] : glob.replace(/[{[(].*[}\])]/, "*").split(/[*?/+@!\\]/);
  return [source, pieces.reduce((longest, piece) => (piece.length >= longest.length ? piece : longest), "")];
}

/** The cues of the files that an entry is about. A personal entry is of no project, so only its `paths` count. */
export async function listPathCues(entry: Entry, isPersonal?: boolean): Promise<PathCue[]> {
  const { section, date, text } = entry;
  const paths = withoutExclusions(entry.paths);
  // Imported entries have no date, and among them the hard rules come first.
  const day = date ? Math.max(0, Math.min(LAST_DAY, Date.parse(date) / DAY_MS || 0)) : Number(isHardRule(text));
  const cues: PathCue[] = [];
  const add = (key: string, scope: number, glob?: GlobPattern): void => {
    cues.push({ key, rank: (SECTION_RANKS[section] << 24) | (scope << 16) | day, glob });
  };
  const addGlob = async (glob: string, scope: number): Promise<void> => {
    const pattern = await compileGlob(glob);
    add(CUE.glob + pattern[0], scope, pattern);
  };

  for (const path of paths) {
    if (isGlob(path)) await addGlob(path, rankDepth(path) + (path.endsWith("**") ? 2 : 3));
    else {
      // The path need not exist, so it may be either.
      if (!path.endsWith("/")) add(CUE.path + path, SCOPE_RANKS.file);
      if (isBareName(path) && isDistinctive(path)) add(CUE.ending + path, SCOPE_RANKS.namedEnding);
      add(CUE.folder + path.replace(/\/$/, ""), rankDepth(path) + 2);
    }
  }
  if (isPersonal) return cues;

  // That some work touched a folder says nothing of each file in it, while a rule or a pitfall does.
  // An entry with `paths` has stated its scope, and names other folders only in passing.
  const isScopedByText = paths.length === 0 && (section === "conventions" || section === "issues");
  // A package's guide names files from the package's folder, and by a bare name never one at the project's top.
  const packages = isImported(entry) ? paths.filter((path) => path.endsWith("/")) : [];
  for (const { path, end } of findMentions(text)) {
    if (FILE_NAME.test(path) && text[end] !== "/") {
      for (const folder of packages) add(CUE.path + folder + path, SCOPE_RANKS.namedFile);
      if (packages.length === 0 || path.includes("/")) add(CUE.path + path, SCOPE_RANKS.namedFile);
      const isInPaths = paths.some((own) => own === path || own.endsWith(`/${path}`));
      if (isDistinctive(path) && !isInPaths) add(CUE.ending + path, SCOPE_RANKS.namedEnding);
    } else if (isDistinctive(path)) {
      add(CUE.path + path, SCOPE_RANKS.namedFile);
      if (isScopedByText) add(CUE.folder + path, rankDepth(path));
    }
  }
  if (isScopedByText && text.includes("*"))
    for (const glob of text.match(NAMED_GLOB) ?? [])
      if (isDistinctive(glob.replace(/(?:\/\*+)+$/, ""))) await addGlob(glob.replace(/^\.\//, ""), rankDepth(glob) + 1);
  return cues;
}
