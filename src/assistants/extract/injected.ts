const OPENING =
  /<(hook_context|session_context|system-reminder)>|^[ \t]*(?:<(memory|update_rule)>|\[(memory|update_rule)\])\r?$/gm;

function cutBlocks(text: string): { rest: string; unclosed: Set<string> } {
  const unclosed = new Set<string>();
  let [kept, from] = ["", 0];
  for (const { 1: host, 2: ours, 3: bracketed, index } of text.matchAll(OPENING)) {
    const closing = bracketed ? `[/${bracketed}]` : `</${host ?? ours}>`;
    if (index < from || unclosed.has(closing)) continue;
    const end = text.indexOf(closing, index);
    if (end < 0) unclosed.add(closing);
    else [kept, from] = [kept + text.slice(from, index), end + closing.length];
  }
  return { rest: kept + text.slice(from), unclosed };
}

/** `text` without what we or the host put into it, so that the memory never feeds on itself. */
export const withoutInjected = (text: string): string => cutBlocks(text).rest;

/** The tag that would close a block which `text` leaves open. */
export const missingClosingTag = (text: string): string | undefined => [...cutBlocks(text).unclosed][0];
