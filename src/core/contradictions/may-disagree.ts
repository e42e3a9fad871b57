// Reading an entry's claims is slow, and a search of its text rules most entries out.
import { CJK_LETTERS } from "../text.js";
import { listAlternatives } from "./claim-clauses.js";
import { isCjk, weigh } from "./claim-tokens.js";
import { DENIAL_MARKS, ROLES, startsRoleWord } from "./claim-words.js";
import type { Claims } from "./claims.js";

const CJK_LETTER = new RegExp(`[${CJK_LETTERS}]`);

function hasAllButOne(text: string, words: readonly string[]): boolean {
  let [missing, hasAny] = [0, false];
  for (let at = 0; at < words.length && missing <= 1; at++) {
    const word = words[at] as string;
    if (text.includes(word)) hasAny = true;
    else missing += weigh(word);
  }
  return hasAny && missing <= 1;
}

/** Whether a clause of `text` may be denied, and have only `words`. In Chinese, the character after the denial tells. */
function mayDeny(text: string, words: ReadonlySet<string>): boolean {
  for (const mark of DENIAL_MARKS) {
    for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) {
      const next = text.charAt(at + mark.length);
      if (!isCjk(mark) || !CJK_LETTER.test(next)) return true;
      // A longer word takes the place of this one.
      if (!ROLES.has(mark + next) && (words.has(next) || startsRoleWord(next))) return true;
    }
  }
  return false;
}

/** As much of a word as any text with it has to the letter: reading drops a call's brackets, and straightens an apostrophe. */
const startOf = (word: string): string => word.split(/['.]/, 1)[0] as string;

/** Whether a text, in lower case, has the words that it would take to disagree with `claims`. */
export function mayDisagree({ clauses, names, settings, words: all }: Claims): (text: string) => boolean {
  const main = clauses.filter(({ isMain }) => isMain);
  const denied = main.filter(({ isDenied }) => isDenied).map(({ words }) => words.map(startOf));
  const asserted = main.filter(({ isDenied }) => !isDenied);
  const rivals = [
    ...settings.map(({ name }) => startOf(name)),
    ...asserted.flatMap(({ choice }) => listAlternatives(choice)),
  ];
  const assertedWords = asserted.map(({ words }) => words.map(startOf));
  const subjects = [...names, ...asserted.flatMap(({ choice }) => choice ?? [])].map(startOf);
  return (text) => {
    const has = (word: string): boolean => text.includes(word);
    if (rivals.some(has) || denied.some((words) => words.every(has))) return true;
    return (subjects.some(has) || assertedWords.some((words) => hasAllButOne(text, words))) && mayDeny(text, all);
  };
}
