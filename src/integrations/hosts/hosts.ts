import { claude } from "./claude.js";
import { codex } from "./codex.js";
import { cursor } from "./cursor.js";
import { gemini } from "./gemini.js";
import type { Host, JsonObject } from "./host.js";

export const HOSTS: readonly Host[] = [claude, codex, gemini, cursor];

/** The command cannot name its host, since Cursor also runs Claude Code's hooks. Later hosts are asked first. */
export const hostOf = (input: JsonObject): Host => HOSTS.findLast((host) => host.recognises(input)) ?? claude;
