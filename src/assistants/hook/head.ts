import type { Store } from "../../core/store.js";
import { readGitState } from "../../store/git-state.js";
import { workTreeTop } from "../../store/locate.js";
import type { Call } from "./call.js";
import type { Chat } from "./chats.js";

/** Tells the commit that is checked out, without starting git. Empty where no doubts can be found. */
export function readHead({ root }: Store): string {
  const top = root && workTreeTop(root);
  return (top && readGitState(top)?.head) || "";
}

/** If HEAD has moved, what has become of the chat's entries. A subagent cannot mend an entry, and gets none. */
export async function followHead(call: Call, chat: Chat, room?: number): Promise<string> {
  const head = chat.seen.length > 0 && !call.event.agent ? readHead(call.store) : "";
  if (!head || head === chat.head) return "";
  return (await import("./held.js")).tellChanges(call, chat, head, room);
}
