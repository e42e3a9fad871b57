import { existsSync } from "node:fs";
import { describeError, explainError, toMemoryError } from "../../core/errors.js";
import type { JsonObject } from "../../core/json.js";
import type { Store } from "../../core/store.js";
import { printable } from "../../core/text.js";
import { localize } from "../../messages/catalogue.js";
import { say } from "../../messages/hook.js";
import { type Language, userLanguage } from "../../messages/language.js";
import { findProject } from "../../store/locate.js";
import { readDocument } from "../../store/memory-file.js";
import type { Answer, Assistant, HookEvent, Moment } from "../assistant.js";
import { ASSISTANTS } from "../assistants.js";
import type { Call, Probe } from "./call.js";
import { readChat, saveChat } from "./chats.js";

const HANDLERS: Partial<Record<Moment, (call: Call) => Promise<Answer>>> = {
  start: async (call) => (await import("./start.js")).onStart(call),
  prompt: async (call) => (await import("./prompt.js")).onPrompt(call),
  reply: async (call) => (await import("./reply.js")).onReply(call),
};

function parseInput(input: JsonObject): { assistant: Assistant; name: string; moment?: Moment; event: HookEvent } {
  // The command cannot name its assistant, since some also run another's hooks.
  const assistant = ASSISTANTS.findLast(({ recognises }) => recognises(input)) ?? ASSISTANTS[0];
  const name = String(input.hook_event_name);
  const moment = (Object.keys(assistant.events) as Moment[]).find((moment) =>
    assistant.events[moment]?.some(({ event }) => event === name),
  );
  return { assistant, name, moment, event: assistant.readEvent(input) };
}

function findStore({ folders }: HookEvent): Store | undefined {
  for (const folder of folders.some(Boolean) ? folders.filter(existsSync) : [process.cwd()]) {
    const store = findProject(folder);
    if (store) return store;
  }
  return undefined;
}

/** What to print for an assistant's input, if anything. An error becomes a message to the user. */
export async function answerHook(input: JsonObject): Promise<JsonObject | undefined> {
  const { assistant, name, moment, event } = parseInput(input);
  let answer: Answer = {};
  try {
    const store = moment && findStore(event);
    if (store) answer = await handle(moment, { assistant, event, store, chat: readChat(store, event.chat) });
  } catch (error) {
    // With no folder to note it in, this would be said again at every prompt.
    if (moment === "start") answer = await report(moment, error);
  }
  return assistant.formatAnswer(answer, name);
}

async function handle(moment: Moment, call: Call): Promise<Answer> {
  const { store, event, chat } = call;
  const before = JSON.stringify(chat);
  try {
    return (await HANDLERS[moment]?.(call)) ?? {};
  } catch (error) {
    if (moment === "reply") return report(moment, error);
    const { code, details, explanation } = toMemoryError(error);
    const key = JSON.stringify([code, details.file, details.line, explanation.values]);
    if (key === chat.reported) return {};
    chat.reported = key;
    return report(moment, error, store);
  } finally {
    if (JSON.stringify(chat) !== before) saveChat(store, event.chat, chat);
  }
}

async function report(moment: Moment, error: unknown, store?: Store): Promise<Answer> {
  const describe = (language: Language): string =>
    `${localize(say.failed[moment](), language)}\n${printable(describeError(error, language)).slice(0, 1000)}`;
  const message = describe(userLanguage());
  if (moment !== "start") return { message };
  // An invalid memory still has a language, but one that cannot be read has none.
  const language = (store && (await readDocument(store).catch(() => undefined)))?.language ?? userLanguage();
  // Headless runs and some assistants show no message, so the model is asked to pass it on.
  return { message, context: `${describe(language)}\n${localize(say.tellUser(), language)}` };
}

/** Answers as `answerHook` would at a start, but notes, captures and starts nothing. */
export async function probeHook(input: JsonObject): Promise<{ output?: JsonObject; probe: Probe }> {
  const { assistant, name, moment, event } = parseInput(input);
  try {
    const store = findStore(event);
    const probe = { version: VERSION, folder: store?.folder };
    if (!store || moment !== "start") return { probe };
    const { text, shown, omitted } = await (await import("../opening.js")).buildOpening(store, assistant);
    const output = assistant.formatAnswer({ context: text }, name);
    return { output, probe: { ...probe, entries: shown.length, omitted } };
  } catch (error) {
    return { probe: { version: VERSION, error: describeError(error), explanation: explainError(error) } };
  }
}
