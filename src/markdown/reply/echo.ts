export const ECHOED_ID = /^[`*]*\\?\[(?:id:\s?)?([0-9a-f]{6}|[0-9a-f]{12}|new|新增?)\\?\][`*]*(?!\()(?:[ \t]*\n| *)/i;

const NEWS_MARK =
  /(?<=[.。]) ?(?:[*_]*[(（[](?:new|added|updated|新增|已?更新)[)）\]][*_]*|(?:←|<-+) ?(?:new|added|updated|新增)|🆕)$/iu;

/** `text` without the id that our block shows in front of it, or a remark of ours or a "(new)" behind it. */
export function withoutEcho(text: string): { text: string; echoedId?: string } {
  const [prefix = "", id = ""] = ECHOED_ID.exec(text) ?? [];
  const bare = text
    .slice(prefix.length)
    .replace(/\s\(⚠ [^\n]*\)$/, "")
    .replace(NEWS_MARK, "");
  return bare ? { text: bare, echoedId: /^[0-9a-f]+$/i.test(id) ? id.toLowerCase() : undefined } : { text };
}
