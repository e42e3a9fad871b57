import { describeError, toMemoryError } from "../../core/errors.js";
import type { Store } from "../../core/store.js";
import { printable } from "../../core/text.js";
import { localize } from "../../messages/catalogue.js";
import { say } from "../../messages/hook.js";
import { type Language, userLanguage } from "../../messages/language.js";
import { checksum } from "../../store/cache.js";
import { readDocument } from "../../store/memory-file.js";
import type { Answer } from "../assistant.js";
import type { Call } from "./call.js";
import { addNote, readChat } from "./chats.js";

type Reported = keyof typeof say.failed;

/** Tells the user of an error. One that every prompt would meet again is told once. */
export async function reportOnce(moment: Reported, error: unknown, call?: Call): Promise<Answer> {
  // With no folder to note it in, it would be said again at every turn. `no-project` comes only with a lost proposal.
  if (!call) return moment === "start" || toMemoryError(error).code === "no-project" ? report(moment, error) : {};
  if (moment === "reply") return report(moment, error);
  const { code, details, explanation } = toMemoryError(error);
  const reported = String(checksum(JSON.stringify([code, details.file, details.line, explanation.values])));
  if (reported === readChat(call).reported || reported === addNote(call, { reported })?.before.reported) return {};
  return report(moment, error, call.store);
}

async function report(moment: Reported, error: unknown, store?: Store): Promise<Answer> {
  const describe = (language: Language): string =>
    `${localize(say.failed[moment](), language)}\n${printable(describeError(error, language)).slice(0, 1000)}`;
  const message = describe(userLanguage());
  if (moment !== "start") return { message };
  // An invalid memory still has a language, but one that cannot be read has none.
  const language = (store && (await readDocument(store).catch(() => undefined)))?.language ?? userLanguage();
  // Headless runs and some assistants show no message, so the model is asked to pass it on.
  return { message, context: `${describe(language)}\n${localize(say.tellUser(), language)}` };
}
