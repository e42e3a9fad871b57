// Models write Windows paths into JSON without doubling the backslashes. All functions take the inside of a JSON string.

const INVALID_ESCAPE = /\\[^"'\\/bfnrtu]|\\u(?![0-9a-fA-F]{4})/;
/** The two backslashes before a host, where a single one follows it. */
const NETWORK_ROOT = /(?<![\w\\:.])\\\\(?=[\w.$-]{2,63}\\[^\\"])/g;
/** Usual names of files and folders that leave no word behind when their first letter is read as an escape. */
const USUAL_NAME =
  `new|news|node|nodejs|notes?|notebooks?|net\\d*|network|nginx|npm|nvm|nuget|native|nightly|next|nav|names?|numpy
  |tests?|testing|testdata|temp|tmp|templates?|tools?|target|tables?|tasks?|types?|themes?|third|teams?|text|tsconfig|todo
  |training|trunk|translations?|terraform|tenants?|tokens?|tutorials?`.replace(/\s/g, "");
/** Made when needed, since a first `\p{L}` has V8 load Unicode's tables. */
const listSignsOfAPath = (): RegExp[] => [
  // Nobody means a backspace, a form feed or a lone carriage return in front of a word.
  /[^\s"\\]\\[bfr][a-z]{2}|(?<!\\)\\b\w{2,40}\\b/,
  new RegExp(`(?:(?<!\\\\)[\\p{L}\\d_%~]|(?<![\\w.])(?:\\.\\.?|[A-Za-z]:))\\\\(?:${USUAL_NAME})(?![a-z])`, "u"),
  // "Plan C:" is no drive, and may end a line.
  /(?:%[A-Za-z_][\w()]{1,40}%|(?<!\w|(?:[Pp]lan|[Oo]ption|[Ss]tep|[Pp]art|[Cc]ase|[Tt]eam|[Aa]ppendix|方案|选项|附录) ?)[C-PR-Z]:)\\(?:[bfr]\w|[nt][a-z])/,
  /(?<![\w.])\.\.?\\t[a-z]{2}[\w-]{0,60}[\\.]\w/,
  // After a usual parent folder or an account's domain, when the string has no other line break.
  /^(?:(?!\\n).)*?(?<![\w\\/.-])(?:src|lib|pkg|(?:as|[Uu]ser|[Aa]ccount|账号|用户) ?[A-Z]{2,15})\\[nt][a-z](?!.*\\n)/,
];

const CODE_SPAN = /`[^`]+`/g;
/** A line break that may be where a long code span was wrapped. */
const WRAPPED = /[^"'`](?<!\\[rn])(?:\\r)?\\n(?!["'`]|\\["rn])/;

/** Doubles the backslashes in inline code, where a tab or a line break is written and not typed. */
function escapeInCode(inside: string): string {
  if (inside.includes("``") || inside.split("`").length % 2 === 0) return inside;
  return inside.replace(CODE_SPAN, (span: string, at: number) => {
    const isSetOff = !/\w/.test((inside[at - 1] ?? "") + (inside[at + span.length] ?? ""));
    if (!isSetOff || WRAPPED.test(span)) return span;
    return span.replace(/\\./g, (piece) => (/[bfnrt]/.test(piece) ? `\\${piece}` : piece));
  });
}

/** Whether a text that was read as JSON has a tab or a line break where a backslash may have been meant. */
export function hasDoubtfulEscape(text: string): boolean {
  if (!/[\t\b\f\r\n]/.test(text)) return false;
  if (/[\p{L}\d_][\t\b\f\r][\p{L}\d_]/u.test(text)) return true;
  // Whoever doubled one backslash knows how to escape.
  if (text.includes("\\")) return false;
  // Lines of one word each, after the first, are a list.
  if (/[\p{L}\d_]\n\d*[a-z]/u.test(text.replace(/(?<=\n)\S+(?=\n)/g, ""))) return true;
  return !text.includes("```") && (text.match(CODE_SPAN) ?? []).some((span) => /[\t\n]/.test(span));
}

/** The string with its backslashes doubled if they are plainly no escapes, and else as it is. */
export function escapeBackslashes(inside: string): string {
  // An escaped quotation mark is the usual backslash, and never in doubt.
  if (!/\\(?!")/.test(inside)) return inside;
  // One backslash that is no escape, as in C:\app\new or \d+, shows that none was meant as one.
  const isRaw = INVALID_ESCAPE.test(inside.replaceAll("\\\\", "")) || /(?<!\\)\\$/.test(inside);
  // Whoever doubled one backslash knows how to escape.
  const isEscaped = inside.replace(NETWORK_ROOT, "").includes("\\\\");
  if (!isRaw && isEscaped) return inside;
  if (!isRaw && !listSignsOfAPath().some((sign) => sign.test(inside))) return escapeInCode(inside);
  return (isRaw ? inside : escapeInCode(inside))
    .replace(NETWORK_ROOT, "$&$&")
    .replace(/\\r\\n(?![a-z])|\\.|\\$/gs, (piece, at: number, whole: string) => {
      if (/^\\["'\\]/.test(piece)) return piece;
      const startsName = /^\\(?:[bf]|[nrt][a-z\d_.])/.test(whole.slice(at, at + 3));
      return isRaw || startsName ? piece.replaceAll("\\", "\\\\") : piece;
    });
}
