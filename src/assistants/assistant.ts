import type { JsonObject } from "../core/json.js";
import type { AssistantSources } from "../import/discover.js";

/** The program that hosts run. The bin `claude-mem` may be another tool's. */
export const BIN_NAME = "claude-mem-md";
/** Without `|| exit 0`, a teammate who lacks the program would have every Gemini prompt blocked. */
export const HOOK_COMMAND = `${BIN_NAME} hook || exit 0`;
/** The lowest cap that any host puts on what a hook injects. */
export const MAX_CONTEXT_BYTES = 10_000;

export type Moment = "start" | "prompt" | "reply";
export type Scope = "project" | "user";

/** What a host tells a hook. Whatever it did not say is empty. */
export interface HookEvent {
  chat: string;
  /** The folders that the chat works in. */
  folders: string[];
  transcript: string;
  /** Why a chat starts: startup, resume, clear or compact. */
  source: string;
  /** The prompt or the reply. */
  text: string;
  /** The same for two calls about one reply. */
  turn: string;
}

export interface Answer {
  /** For the model. */
  context?: string;
  /** For the user. */
  message?: string;
}

export interface HostFiles {
  /** The hooks go into each of these. */
  hooks: string[];
  mcp: string;
  /** One of them that the host expects git to ignore. */
  unshared?: string;
}

/** Something in a host's own settings that keeps hooks from running. */
export interface Obstacle {
  message: string;
  fix: string;
  /** When the hooks run all the same, to follow "the memory would reach the model". This makes it a warning. */
  condition?: string;
}

/** The host's settings as `doctor` found them. */
export interface Installation {
  root: string;
  /** The files that hold our hooks. */
  hookFiles: string[];
  /** A settings file's content; empty if it is missing. */
  read(path: string): JsonObject;
}

/** All that differs between assistants. To add one, write its file and list it in hosts.ts. */
export interface Host {
  name: string;
  title: string;
  /** Its programs, any of which on the PATH shows that it is installed. */
  programs: readonly string[];
  userFolder(): string;
  projectFiles(root: string): HostFiles;
  userFiles(): HostFiles;
  sources: AssistantSources;
  /** Its names for the moments that it has hooks for. */
  events: Partial<Record<Moment, string>>;
  /** What goes into the list of each event. */
  hookEntry: JsonObject;
  /** Keys that a hooks file must have. */
  hooksFileKeys?: JsonObject;
  /** It skips a JSON settings file that has comments. */
  rejectsComments?: boolean;
  /** What the user must do or know after `setup`. */
  nextSteps(scope: Scope): string[];
  obstacles?(installation: Installation): Obstacle[];

  /** Whether a hook's input comes from this host. */
  recognises(input: JsonObject): boolean;
  readEvent(input: JsonObject): HookEvent;
  /** An input such as it would send, for `doctor`. */
  sampleInput(event: string, folder: string): JsonObject;
  /** The hook's output, if it needs any. */
  formatAnswer(answer: Answer, event: string): JsonObject | undefined;
  readContext(output: JsonObject): string;
  /** It escapes `<` and `>` in what a hook injects. */
  escapesAngles?: boolean;
  /** It throws away what is injected at a start of this source, so the block waits for the next prompt. */
  discardsStart?: string;
  /** Whether a start only repeats the one just before it, whose block the model still has. */
  repeatsStart?(source: string, previousSource: string): boolean;
  /** It has no event for compaction, but writes this into the transcript then. */
  compactionMark?: string;
}

export const markersFor = (host: Host, name: string): [open: string, close: string] =>
  host.escapesAngles ? [`[${name}]`, `[/${name}]`] : [`<${name}>`, `</${name}>`];
