import { homedir } from "node:os";
import { join } from "node:path";

// Where assistants keep the user's own settings, transcripts and notes.
export const claudeFolder = (): string => process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude");
export const codexFolder = (): string => process.env.CODEX_HOME || join(homedir(), ".codex");
export const geminiFolder = (): string => join(process.env.GEMINI_CLI_HOME || homedir(), ".gemini");

/** Claude Code's name for a project's folder under `projects/`. */
export const claudeSlug = (project: string): string => project.replace(/[^A-Za-z0-9]/g, "-");
