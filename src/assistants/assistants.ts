import type { JsonObject } from "../core/json.js";
import type { Host } from "./assistant.js";
import { claude } from "./claude/claude.js";
import { codex } from "./codex/codex.js";
import { cursor } from "./cursor/cursor.js";
import { gemini } from "./gemini/gemini.js";

export const ASSISTANTS: readonly Host[] = [claude, codex, gemini, cursor];

/** The command cannot name its host, since Cursor also runs Claude Code's hooks. Later hosts are asked first. */
export const hostOf = (input: JsonObject): Host => ASSISTANTS.findLast((host) => host.recognises(input)) ?? claude;
