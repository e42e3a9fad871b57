// Where a value starts and ends, so that a mask covers all of it.
import { isPlaceholder } from "./values.js";

export interface Value {
  /** At most the first 120 characters, which keeps a scan linear. */
  text: string;
  start: number;
  findEnd(): number;
  isQuoted: boolean;
  endsPhrase: boolean;
  endsLine: boolean;
}

const QUOTED =
  /\\?(?:"([ !#-~]{4,120}?)\\?"|'([ -&(-~]{4,120})'|`([ -_a-~]{4,120})`|[“‘「]([ -~]{4,120})[”’」]|\*\*([!-)+-~]{4,120})\*\*)(?![A-Za-z\d])/y;
const BARE = /["'`“「]?([!#-&(-_a-~][!-~]{3,119})/y;
const REST = /[!#-&(-_a-~]*/y;
/** The next field of a query, a connection string or markup, or the quote that the whole setting is in. */
const NEXT_FIELD = /[&;,][A-Za-z][a-z_]\w{0,20}=|;(?:User|Initial|Data)$|<\/|["'`](?:$|[^A-Za-z\d])|\\n[A-Z_]{2}/;

/** The value at `at`, unless it is a placeholder. */
export function readValue(text: string, at: number): Value | undefined {
  QUOTED.lastIndex = BARE.lastIndex = at;
  const quoted = QUOTED.exec(text);
  const match = quoted ?? BARE.exec(text);
  if (!match) return undefined;
  const whole = match.slice(1).find(Boolean) as string;
  const start = at + match[0].indexOf(whole);
  const field = quoted ? whole : (whole.split(NEXT_FIELD, 1)[0] as string);
  const value = quoted ? whole : field.replace(/(?:\*\*)?[.,;:?)\]}]{0,3}$/, "");
  if (value.length < 4 || isPlaceholder(value)) return undefined;
  const after = text.slice(start + value.length, start + value.length + 8);
  return {
    text: value,
    start,
    findEnd(): number {
      // Only a full stop or comma is left out: a closing bracket may be the password's own.
      if (field.length < 120) return start + (quoted ? whole : field.replace(/[.,]$/, "")).length;
      REST.lastIndex = start + field.length;
      REST.test(text);
      return REST.lastIndex;
    },
    isQuoted: quoted !== null,
    endsPhrase: /^(?:$|[^ ]| (?:[^A-Za-z\u4e00-\u9fff]|(?:for|on|in|and|now|until|since)\b|了))/.test(after),
    endsLine: /^ ?(?:$|[\r\n#]|<!--)/.test(after),
  };
}
