import type { Assistant, WithExtract, WithSetup } from "./assistant.js";
import { claude } from "./claude/claude.js";
import { codex } from "./codex/codex.js";
import { copilot } from "./copilot/copilot.js";
import { cursor } from "./cursor/cursor.js";
import { gemini } from "./gemini/gemini.js";
import { opencode } from "./opencode/opencode.js";

export const ASSISTANTS: readonly Assistant[] = [claude, codex, gemini, cursor, copilot, opencode];

export const loadSetups = (assistants: readonly Assistant[] = ASSISTANTS): Promise<WithSetup[]> =>
  Promise.all(assistants.map(async (assistant) => ({ ...assistant, ...(await assistant.loadSetup()) })));

export const loadExtracts = (): Promise<WithExtract[]> =>
  Promise.all(
    ASSISTANTS.flatMap((assistant) => assistant.loadExtract?.().then((part) => ({ ...assistant, ...part })) ?? []),
  );

/** Who can answer `extract`. */
export const PROVIDERS = [...ASSISTANTS.filter(({ loadExtract }) => loadExtract).map(({ name }) => name), "api"];

/** The files that may hold our hooks: the project's at `root`, and the user's. */
export const listHookFiles = ({ projectFiles, userFiles }: WithSetup, root: string): string[] => [
  ...projectFiles(root).hooks,
  ...userFiles.hooks,
];
