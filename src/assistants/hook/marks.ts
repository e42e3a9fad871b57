// What a chat has been warned of. Marks follow from commits, so they are compared again only when HEAD has moved.
import { isAnswerLate } from "../../check/doubts/hurry.js";
import { shortId } from "../../core/entry.js";
import { checksum } from "../../store/cache.js";
import type { Chat, Note } from "./chats.js";

/** Identifies each reason in an entry's mark, without its commit: that the same code changed again is no news. */
export const keysOfMark = (id: string, mark?: string): string[] =>
  mark?.split("; ").map((reason) => `${id}:${checksum(reason.replace(/\b[0-9a-f]{7}\b/g, ""))}`) ?? [];

/** Identifies the news that an entry was replaced or removed. It is noted with the marks. */
export const keyOfWithdrawal = (id: string): string => `${shortId(id)}:withdrawn`;
/** The same for the news that it is back. */
export const keyOfReturn = (id: string): string => `${shortId(id)}:returned`;

/** Whether the last that a chat heard of an entry was that it no longer counts. */
export const isWithdrawn = ({ marked }: Chat, id: string): boolean =>
  marked.lastIndexOf(keyOfWithdrawal(id)) > marked.lastIndexOf(keyOfReturn(id));

/** What to note of the marks that were given. If git was too slow for some, the next hook is to look again. */
export const noteMarks = (marked: string[] = [], head?: string): Note => ({
  marked,
  head: isAnswerLate() ? "" : head,
});
