// A project's notes cannot tell a chat that began elsewhere from one whose start had no hook. So the user's cache
// folder says where and when each chat's context was last empty.

import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { attempt } from "../../core/errors.js";
import { joinPath } from "../../core/join-path.js";
import { asObject, asText, type JsonObject } from "../../core/json.js";
import type { Store } from "../../core/store.js";
import { readIfThere } from "../../store/files.js";
import { findGitFolder } from "../../store/git-state.js";
import { findProject, workTreeTop } from "../../store/locate.js";
import { makeFolder, writeFile } from "../../store/owner.js";
import { userFolder } from "../../store/user-folders.js";
import type { HookEvent } from "../assistant.js";
import { forgetOldChats, nameChatFile, type Place, readChat } from "./chats.js";

const findFile = (chat: string): string => joinPath(userFolder("CACHE"), nameChatFile(chat));

const readOrigin = (chat: string): JsonObject =>
  asObject(attempt(() => JSON.parse(readIfThere(findFile(chat)) ?? "{}")));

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
  const { folder, time } = readOrigin(event.chat);
  const hasMoved = folder !== store.folder && typeof time === "number" && readChat(place).emptiedAt < time;
  return hasMoved ? asText(folder) : undefined;
}

/** The work tree that holds the submodule or other repository at `top`. A linked work tree is a checkout of its own. */
function findOuterTop(top: string): string | undefined {
  const outer = dirname(top) === top ? undefined : workTreeTop(dirname(top));
  return outer && !existsSync(joinPath(findGitFolder(top), "commondir")) ? outer : undefined;
}

/** For a chat whose shell has moved into a submodule that has no memory: the project that it came from. */
export function findProjectAround({ chat }: HookEvent, folder: string): Store | undefined {
  let top = workTreeTop(folder);
  if (!top || !findOuterTop(top)) return undefined;
  const noted = chat ? readOrigin(chat).folder : undefined;
  // After /clear the chat has a new id, and only the assistant knows where it was launched.
  const start = noted === undefined ? process.env.CLAUDE_PROJECT_DIR : noted && dirname(asText(noted));
  const began = start ? attempt(() => findProject(asText(start))) : undefined;
  if (!began?.root) return undefined;
  for (let outer = findOuterTop(top); outer; outer = findOuterTop(top)) {
    // The chat may have gone on to another work tree first.
    const store = workTreeTop(began.root) === outer ? began : findProject(dirname(top));
    if (store) return store;
    top = outer;
  }
  return undefined;
}
