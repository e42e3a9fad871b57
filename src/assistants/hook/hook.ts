import { existsSync } from "node:fs";
import { describeError } from "../../core/errors.js";
import type { JsonObject } from "../../core/json.js";
import type { Store } from "../../core/store.js";
import { printable } from "../../core/text.js";
import { findProject } from "../../store/locate.js";
import type { Answer, HookEvent, Host, Moment } from "../assistant.js";
import { hostOf } from "../assistants.js";
import type { Call, Probe } from "./call.js";
import { readChat, saveChat } from "./chats.js";

const HANDLERS: Record<Moment, (call: Call) => Promise<Answer>> = {
  start: async (call) => (await import("./start.js")).onStart(call),
  prompt: async (call) => (await import("./prompt.js")).onPrompt(call),
  reply: async (call) => (await import("./reply.js")).onReply(call),
};

const TROUBLE: Record<Moment, string> = {
  start: "claude-mem could not load the project's memory.",
  prompt: "claude-mem could not read the project's memory.",
  reply: "claude-mem could not save what this reply proposed.",
};

function understand(input: JsonObject): { host: Host; name: string; moment?: Moment; event: HookEvent } {
  const host = hostOf(input);
  const name = String(input.hook_event_name);
  const moment = (Object.keys(host.events) as Moment[]).find((moment) => host.events[moment] === name);
  return { host, name, moment, event: host.readEvent(input) };
}

function projectOf({ folders }: HookEvent): Store | undefined {
  for (const folder of folders.some(Boolean) ? folders.filter(existsSync) : [process.cwd()]) {
    const store = findProject(folder);
    if (store) return store;
  }
  return undefined;
}

/** What to print for a host's input, if anything. Trouble with the memory becomes a message to the user. */
export async function answerHook(input: JsonObject): Promise<JsonObject | undefined> {
  const { host, name, moment, event } = understand(input);
  let answer: Answer = {};
  try {
    const store = moment && projectOf(event);
    if (store) answer = await handle(moment, { host, event, store, chat: readChat(store, event.chat) });
  } catch (error) {
    // With no folder to note it in, this would be said again at every prompt.
    if (moment === "start") answer = report(moment, error);
  }
  return host.formatAnswer(answer, name);
}

async function handle(moment: Moment, call: Call): Promise<Answer> {
  const { store, event, chat } = call;
  const before = JSON.stringify(chat);
  try {
    return await HANDLERS[moment](call);
  } catch (error) {
    if (moment === "reply") return report(moment, error);
    const trouble = describeError(error);
    const isNews = trouble !== chat.reported;
    chat.reported = trouble;
    return isNews ? report(moment, error) : {};
  } finally {
    if (JSON.stringify(chat) !== before) saveChat(store, event.chat, chat);
  }
}

function report(moment: Moment, error: unknown): Answer {
  const message = `${TROUBLE[moment]}\n${printable(describeError(error)).slice(0, 1000)}`;
  // Headless runs and Cursor show no message, so the model is asked to pass it on.
  return { message, context: moment === "start" ? `${message}\nTell the user about this.` : undefined };
}

/** Answers as `answerHook` would at a start, but notes, captures and starts nothing. */
export async function probeHook(input: JsonObject): Promise<{ output?: JsonObject; probe: Probe }> {
  const { host, name, moment, event } = understand(input);
  try {
    const store = projectOf(event);
    const probe = { version: VERSION, folder: store?.folder };
    if (!store || moment !== "start") return { probe };
    const { text, shown, omitted } = await (await import("./opening.js")).openingFor(store, host);
    return {
      output: host.formatAnswer({ context: text }, name),
      probe: { ...probe, entries: shown.length, omitted },
    };
  } catch (error) {
    return { probe: { version: VERSION, error: describeError(error) } };
  }
}
