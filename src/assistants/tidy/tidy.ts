import { attempt, MemoryError } from "../../core/errors.js";
import type { PublicOperation } from "../../core/operation.js";
import { modelIdPrefix } from "../../core/replacements.js";
import type { Store } from "../../core/store.js";
import { type Capture, capture } from "../../inbox/capture.js";
import { say } from "../../messages/tidy.js";
import { readReply } from "../../reply/read-reply.js";
import { readMemory } from "../../store/memory-file.js";
import { quotedRules } from "../../store/rules.js";
import { ask, chooseModel, type ModelOptions, refuseAnswer } from "../extract/models.js";

interface TidyOptions extends ModelOptions {
  dryRun?: boolean;
  /** Called before the request leaves. */
  onAsk?(provider: string): void;
}

/** Sends `prompt` to a model, and puts its answers about the entries `asked` in the inbox. */
export async function tidy(store: Store, prompt: string, asked: string[], options: TidyOptions): Promise<Capture> {
  const { provider, model } = chooseModel(store, options);
  options.onAsk?.(provider);
  const answer = await ask(provider, prompt, model);
  return captureAnswer(store, answer, asked, `tidy:${provider}`, options.dryRun).catch(refuseAnswer);
}

async function captureAnswer(
  store: Store,
  answer: string,
  asked: readonly string[],
  source: string,
  dryRun?: boolean,
): Promise<Capture> {
  const reply = readReply(answer, { document: await readMemory(store), quoted: quotedRules(store) });
  if (reply.kind !== "operations") throw new MemoryError("no-update", say.rewritten());
  const isAsked = (operation: PublicOperation): boolean => {
    const prefix = "id" in operation && attempt(() => modelIdPrefix(operation.id));
    return Boolean(prefix && asked.some((id) => id.startsWith(prefix)));
  };
  const operations = reply.operations.filter(isAsked);
  const count = reply.operations.length - operations.length;
  const notices = count > 0 ? [...reply.notices, say.notAsked({ count })] : reply.notices;
  return capture(store, { operations, notices }, source, { dryRun, needsReview: true });
}
