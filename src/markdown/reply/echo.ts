export const ECHOED_ID = /^[`*]*\\?\[(?:id:\s?)?([0-9a-f]{6}|[0-9a-f]{12}|new|新增?)\\?\][`*]*(?!\()(?:[ \t]*\n| *)/i;

/** `text` without the id that our block shows in front of it, or the remark that it shows behind. */
export function withoutEcho(text: string): { text: string; echoedId?: string } {
  const [prefix = "", id = ""] = ECHOED_ID.exec(text) ?? [];
  const bare = text.slice(prefix.length).replace(/\s\(⚠ [^\n]*\)$/, "");
  return bare ? { text: bare, echoedId: /^[0-9a-f]+$/i.test(id) ? id.toLowerCase() : undefined } : { text };
}
