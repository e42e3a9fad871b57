import { readLabelPaths, removeLabel } from "../core/label.js";

export const ECHOED_ID = /^[`*]*\\?\[(?:id:\s?)?([0-9a-f]{6,12}|new|新增?)\\?\][`*]*(?!\()(?:[ \t]*\n| *)/i;

export const WARNING_MARK = /\s\(⚠ [^\n]{0,1000}\)$/;
const NEWS = "(?:new|added|updated|新增|已?更新)";
/** Emphasis or an arrow sets it apart from the sentence. A plain "(new)" may be part of the fact. */
const NEWS_MARK = new RegExp(`(?<=[.。}]) ?(?:[*_]{1,2}[(（[]${NEWS}[)）\\]][*_]{1,2}|(?:←|<-+) ?${NEWS}|🆕)$`, "iu");
const ANY_MARK = new RegExp(
  `(?<=[.。!！?？]) ?(?:[(（[]${NEWS}[)）\\]]|(?:\\[\\^?\\d\\d?\\^?\\]|【\\d\\d?】){1,9})$`,
  "iu",
);

export interface Echo {
  text: string;
  /** The id that the model left in front of it. */
  echoedId?: string;
  /** Those in the label that the model put after it. */
  paths?: string[];
}

/** `text` without all that may stand around an entry of ours. Use it to recognise known text, never to store new text. */
export function withoutEcho(text: string): Echo {
  const { text: bare, echoedId } = withoutMarks(text, true);
  return { text: bare.replace(ANY_MARK, ""), echoedId };
}

/** A new entry without a label, or a mark that says it is new. If the rewrite `showsIds`, also without id and warning. */
export function withoutMarks(text: string, showsIds: boolean): Echo {
  const [prefix = "", id = ""] = (showsIds && ECHOED_ID.exec(text)) || [];
  const labelled = text.slice(prefix.length).replace(NEWS_MARK, "");
  const inner = removeLabel(labelled);
  const bare = (showsIds ? inner.replace(WARNING_MARK, "") : inner).replace(NEWS_MARK, "");
  const echoedId = /^[0-9a-f]+$/i.test(id) ? id.toLowerCase() : undefined;
  return bare ? { text: bare, echoedId, paths: readLabelPaths(labelled) } : { text };
}

/** Undoes what our block does to keep an entry from closing it. */
export const unescapeTags = (text: string): string =>
  text.replace(/&lt;(?= ?\/? ?(?:memory|update_rule)\b)/gi, "<").replace(/\\(?=\[\/?memory\])/gi, "");
