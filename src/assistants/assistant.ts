import type { JsonObject } from "../core/json.js";
import type { AssistantSources } from "../import/discover.js";
import type { Explanation, Message } from "../messages/catalogue.js";
import type { Step } from "./extract/records.js";
import type { LoadedFile } from "./instructions.js";

/** The program that assistants run. The bin `claude-mem` may be another tool's. */
export const BIN_NAME = "claude-mem-md";
export const BARE_HOOK_COMMAND = `${BIN_NAME} hook`;
/**
 * One line for sh, PowerShell 5 and 7, and cmd.exe, since teams commit it. It exits 0 for a teammate who lacks the
 * program, or Gemini CLI would block every prompt; and it prints nothing, or Gemini CLI would show that at every event.
 * - `${null-/dev/null}` is /dev/null to sh, and to PowerShell a variable that is not set, which also discards.
 * - PowerShell heeds a `trap` wherever it stands, and so passes over a missing program. sh has left by then.
 * - To cmd.exe the first command's file cannot be opened, and single quotes mean nothing, so it runs the last part.
 */
export const HOOK_COMMAND = `${BARE_HOOK_COMMAND} 2>\${null-/dev/null}; exit 0; trap {continue}; '& ${BARE_HOOK_COMMAND} & exit 0 '`;
/** The lowest cap that any assistant puts on what a hook injects. */
export const MAX_CONTEXT_BYTES = 10_000;

export type Moment = "start" | "prompt" | "reply" | "tool" | "subagent";

/** An event that the hook is registered for. */
export interface Trigger {
  event: string;
  /** A pattern for the names of the tools that can yield something. The hook need not run for others. */
  matcher?: string;
}

export type Scope = "project" | "user";

/** All that differs between assistants. What the hook does not need is loaded on demand. */
export interface Assistant {
  name: string;
  title: string;
  sources: AssistantSources;
  /** The instruction files that it is certain to load by itself when a chat starts in `folder`. */
  listLoadedFiles(folder: string): LoadedFile[];
  loadSetup(): Promise<Setup>;
  /** Undefined if we can neither find its transcripts nor run it headless. */
  loadExtract: (() => Promise<Extract>) | undefined;
  /** `extract` cannot read its transcripts. */
  skipsExtract?: boolean;
  /** If the event at the end of a reply lacks some of the turn's messages. */
  loadTurnReader?(event: HookEvent): Promise<TurnReader>;
  /** If it starts a fork as a new chat: the texts that hooks gave the model, as far as the copied transcript keeps them. */
  readInjected?(transcript: string): Promise<string[]>;
  /** Its events for the moments that it has hooks for. */
  events: Partial<Record<Moment, readonly Trigger[]>>;
  /** Whether a hook's input comes from this assistant. Those that the hook loads late are told by `recognise.ts`. */
  recognises?(input: JsonObject): boolean;
  /** Which of its `events` an input is, where `hook_event_name` does not say. */
  nameEvent?(input: JsonObject): unknown;
  readEvent(input: JsonObject): HookEvent;
  readToolUse(input: JsonObject): ToolUse;
  /** What a starting subagent is certain to have: the instruction files, or also a copy of its parent's chat. */
  subagentHas?(input: JsonObject): "files" | "chat" | undefined;
  /** The hook's output, if it needs any. */
  formatAnswer(answer: Answer, input: JsonObject): JsonObject | undefined;
  /** It escapes `<` and `>` in what a hook injects. */
  escapesAngles?: boolean;
  /** It throws away what is injected at a start of this source, so the block waits for the next prompt. */
  discardsStart?: string;
  /** A resumed chat lacks what was injected at its start. */
  forgetsAtResume?: boolean;
  /** It runs the first prompt's hooks while those of the start still run. Its `turn` is the event's time. */
  overlapsStart?: boolean;
  /** Whether a start only repeats the one just before it, whose block the model still has. */
  repeatsStart?(source: string, previousSource: string): boolean;
  /** It has no event for compaction, but writes this into the transcript then. */
  compactionText?: string;
}

/** What an assistant tells a hook. Whatever it did not say is empty. */
export interface HookEvent {
  chat: string;
  /** The subagent that the event is about. It shares its parent's `chat`. */
  agent: string;
  /** The folders that the chat works in. */
  folders: string[];
  transcript: string;
  /** Why a chat starts: startup, resume, fork, clear or compact. */
  source: string;
  /** The prompt, the reply or a subagent's task. */
  text: string;
  /** The same for two calls about one prompt or reply. */
  turn: string;
}

/**
 * What a line of a transcript tells of a turn: that it `begins` there, with its id if it has one, or the model's
 * `words`. Each byte of `line` is one character.
 */
export type TurnReader = (line: string) => { begins?: string; words?: string } | undefined;

/** What a tool did. Paths are as the tool was given them. */
export interface ToolUse {
  read?: string[];
  edited?: string[];
  /** In the format of `apply_patch`. */
  patch?: string;
  /** A line for a shell, or a program and its arguments. */
  command?: string | string[];
  /** Where it ran, if not in the chat's folder. */
  folder?: string;
  /** What the command printed, on each stream. */
  output?: string[];
}

export interface Answer {
  /** For the model, in the memory's language. */
  context?: string;
  /** For the user, in the user's language. */
  message?: string;
}

/** What `setup` and `doctor` need. */
export interface Setup {
  /** Its programs, any of which on the PATH shows that it is installed. */
  programs: readonly string[];
  userFolder: string;
  userFiles: SettingsFiles;
  projectFiles(root: string): SettingsFiles;
  /** What goes into the list of each event. */
  hookEntry?: JsonObject;
  /** The line in `hookEntry`, if it is not HOOK_COMMAND. */
  hookCommand?: string;
  /** The shells that it prefers to this system's usual one for running a hook. The first that is installed counts. */
  shells?: readonly (string | undefined)[];
  /** Keys that a hooks file must have. */
  hooksFileKeys?: JsonObject;
  /** The whole text of its hooks file, if that is a plugin. */
  readPlugin?(): string;
  /** It skips a JSON settings file that has comments. */
  rejectsComments?: boolean;
  /** What the user must do or know after `setup`; with `upgrade`, after it has added to an older set-up. */
  nextSteps: Record<Scope, Message[]> & { upgrade?: Message[] };
  /** `hookFiles` are those that hold our hook for `event`. */
  findObstacle?(root: string, hookFiles: string[], read: ReadSettings, event: string): Obstacle | undefined;
  /**
   * Where it has recorded its approval of what `setup --remove` takes out. It imports the editors of settings itself:
   * they are slow to load, and `status` and writes ask a set-up only for its paths.
   */
  listApprovals?(removal: Removal): Promise<Approval[]>;
  /** A hook's input such as it would send, without the event's name. */
  sampleInput(folder: string): JsonObject;
  readContext(output: JsonObject): string;
}

export interface SettingsFiles {
  /** The hooks go into each of these. */
  hooks: string[];
  mcp: string;
  /** A file that `mcp` hides, and that `setup` used while `mcp` was missing. */
  hiddenMcp?: string;
  /** A file that it passes over for those, and that an earlier set-up may have put hooks in. */
  unreadHooks?: string;
  /** One of them that the assistant expects git to ignore. */
  unshared?: string;
}

/** What `setup --remove` takes out, of the project at `root` or else of the user's settings. */
export interface Removal {
  root?: string;
  hookFiles: { path: string; before: JsonObject; after: JsonObject }[];
  /** The lines that our hooks have had. */
  lines: string[];
  /** The names that our MCP server had. */
  servers: string[];
}

/** A settings file, and how to take the records of our hooks or server out of its text. */
export interface Approval {
  path: string;
  remove(text: string): string;
}

/** A settings file's content; empty if it is missing. */
type ReadSettings = (path: string) => JsonObject;

/** A setting that keeps hooks from running. With a `condition` under which they do run, it is only a warning. */
export type Obstacle = Explanation & { condition?: Message };

/** What `extract` needs. */
export interface Extract {
  /** Those that may be of the project at `root`, each with the folder of its chat if its place tells. */
  findTranscripts(root: string, isInProject: (folder: string) => boolean): { path: string; folder?: string }[];
  /** The folder in which the chat ran, if this line of a transcript says. */
  readFolder?(record: JsonObject): unknown;
  isSubagent?(record: JsonObject): boolean;
  /** What a line of a transcript does. Undefined if the line is not this assistant's. */
  readSteps(record: JsonObject): Step[] | undefined;
  /** The tags around what it adds to a message. */
  injectedTags: readonly string[];
  /** How to run it once, with no hooks, no tools and no saved chat, as far as it allows. */
  headless: {
    args(read: ReadSettings): string[];
    env?: Record<string, string>;
    /** Files that it needs in its working folder. */
    files?: Record<string, object>;
    readOutput(stdout: string): { answer?: unknown; failure?: unknown };
  };
}

export type WithSetup = Assistant & Setup;
export type WithExtract = Assistant & Extract;

export const chooseMarkers = ({ escapesAngles }: Assistant, name: string): [open: string, close: string] =>
  escapesAngles ? [`[${name}]`, `[/${name}]`] : [`<${name}>`, `</${name}>`];
