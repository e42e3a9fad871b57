// This runs after every tool call, nearly always with nothing to say. Whatever only an answer needs is loaded late.
import { existsSync } from "node:fs";
import { describeError, explainError } from "../../core/errors.js";
import type { JsonObject } from "../../core/json.js";
import { limitGitWait } from "../../store/git-wait.js";
import { findProject } from "../../store/locate.js";
import { trustListings } from "../../store/stamps.js";
import type { Answer, Assistant, HookEvent, Moment } from "../assistant.js";
import { recogniseAssistant } from "../recognise.js";
import { type Call, mayHoldBlock, type Probe } from "./call.js";
import { findProjectAround, noteOrigin } from "./moves.js";

const HANDLERS: Record<Moment, (call: Call) => Promise<Answer>> = {
  start: async (call) => (await import("./start.js")).onStart(call),
  subagent: async (call) => (await import("./start.js")).onSubagent(call),
  prompt: async (call) => (await import("./prompt.js")).onPrompt(call),
  tool: async (call) => (await import("./tool.js")).onTool(call),
  reply: async (call) => (await import("./reply.js")).onReply(call),
};

export interface Request {
  input: JsonObject;
  assistant: Assistant;
  moment?: Moment;
  event: HookEvent;
}

export async function readRequest(input: JsonObject): Promise<Request> {
  limitGitWait();
  const assistant = await recogniseAssistant(input);
  const name = assistant.nameEvent ? assistant.nameEvent(input) : input.hook_event_name;
  const moment = (Object.keys(assistant.events) as Moment[]).find((moment) =>
    assistant.events[moment]?.some(({ event }) => event === name),
  );
  return { input, assistant, moment, event: assistant.readEvent(input) };
}

const listFolders = ({ folders }: HookEvent): string[] =>
  folders.some(Boolean) ? folders.filter(existsSync) : [process.cwd()];

function findCall({ input, assistant, event }: Request): Call | undefined {
  for (const folder of listFolders(event)) {
    const store = findProject(folder) ?? findProjectAround(event, folder);
    if (store) return { input, assistant, event, store, folder };
  }
  return undefined;
}

/** @throws {MemoryError} if a sparse checkout hides the memory from a chat that starts, or that proposes something. */
async function explainAbsence(event: HookEvent, moment: Moment): Promise<void> {
  if (moment === "reply" && !mayHoldBlock(event.text)) return;
  const { refuseHidden } = await import("../../store/sparse.js");
  for (const folder of listFolders(event)) refuseHidden(folder);
}

async function answer(request: Request, moment: Moment): Promise<Answer> {
  let call: Call | undefined;
  try {
    call = findCall(request);
    trustListings(true);
    if (call) return await HANDLERS[moment](call);
    if (moment === "start" && request.event.source !== "resume") noteOrigin(request.event);
    if (moment === "start" || moment === "reply") await explainAbsence(request.event, moment);
    return {};
  } catch (error) {
    if (process.env.CMEM_DEBUG) console.error(error);
    // The next prompt meets the same error, and is the time to tell of it.
    if (moment === "tool" || moment === "subagent") return {};
    return (await import("./report.js")).reportOnce(moment, error, call);
  }
}

/** What to print for an assistant's input, if anything. An error becomes a message to the user. */
export async function answerHook(request: Request): Promise<JsonObject | undefined> {
  const { input, assistant, moment } = request;
  limitGitWait();
  return assistant.formatAnswer(moment ? await answer(request, moment) : {}, input);
}

/** Answers as `answerHook` would at a start, but notes, captures and starts nothing. */
export async function probeHook(request: Request): Promise<{ output?: JsonObject; probe: Probe }> {
  const { input, assistant, moment } = request;
  limitGitWait();
  try {
    const { store, folder } = findCall(request) ?? {};
    const probe = { version: VERSION, folder: store?.folder };
    if (!store || moment !== "start") return { probe };
    const { text, shown, omitted } = await (await import("../opening.js")).buildOpening(store, assistant, { folder });
    const output = assistant.formatAnswer({ context: text }, input);
    return { output, probe: { ...probe, entries: shown.length, omitted } };
  } catch (error) {
    return { probe: { version: VERSION, error: describeError(error), explanation: explainError(error) } };
  }
}
