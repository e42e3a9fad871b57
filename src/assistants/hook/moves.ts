// A project's notes cannot tell a chat that began elsewhere from one whose start had no hook. So the user's cache
// folder says where and when each chat's context was last empty.

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { attempt } from "../../core/errors.js";
import { asObject, asText } from "../../core/json.js";
import type { Store } from "../../core/store.js";
import { makeFolder, writeFile } from "../../store/owner.js";
import { userFolder } from "../../store/user-folders.js";
import type { HookEvent } from "../assistant.js";
import { forgetOldChats, nameChatFile, type Place, readChat } from "./chats.js";

const findFile = (chat: string): string => join(userFolder("CACHE"), nameChatFile(chat));

/** `store` is undefined outside a project. */
export function noteOrigin({ chat, agent }: HookEvent, store?: Store): void {
  if (!chat || agent) return;
  attempt(() => {
    const path = findFile(chat);
    makeFolder(dirname(path), 0o700);
    writeFile(path, JSON.stringify({ folder: store?.folder ?? "", time: Date.now() }));
    forgetOldChats(dirname(path));
  });
}

/** If the chat has come from elsewhere and lacks this project's block: the memory that it began with, or "" for none. */
export function findOrigin(place: Place): string | undefined {
  const { store, event } = place;
  if (!event.chat || event.agent) return undefined;
  const { folder, time } = asObject(attempt(() => JSON.parse(readFileSync(findFile(event.chat), "utf8"))));
  const hasMoved = folder !== store.folder && typeof time === "number" && readChat(place).emptiedAt < time;
  return hasMoved ? asText(folder) : undefined;
}
