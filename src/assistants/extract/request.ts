import { openContext } from "../../context/inject.js";
import { inert } from "../../context/render-block.js";
import { shortId } from "../../core/entry.js";
import type { Store } from "../../core/store.js";
import { excerpt } from "../../core/text.js";
import { unconfirmedNote } from "../../inbox/unconfirmed.js";
import { localized } from "../../messages/catalogue.js";
import { say } from "../../messages/extract.js";
import type { Language } from "../../messages/language.js";
import { maskSecrets } from "../../secrets/secrets.js";
import type { Proposal } from "../../store/inbox.js";

/** Which part of a conversation a request holds, counting from 1, and what the parts before it led to. */
interface Progress {
  number: number;
  count: number;
  proposed: readonly Proposal[];
  /** The proposals are not in the inbox, so they have no id to be revised by. */
  dryRun?: boolean;
}

const PROPOSALS_SHOWN = 100;

/** What the model is asked. `conversation` must already be masked. */
export async function buildRequest(store: Store, conversation: string, progress: Progress): Promise<string> {
  // The personal memory is not this request's business, and would only come back as an echo.
  const context = await openContext(store, { personal: false });
  const { language } = context.source.document;
  const words = localized(say.request, language);
  const task = [words.judge(), words.pick(), words.update(), words.answer()].join("\n");
  const known = [context.full().text, unconfirmedNote(store, language).text, await context.rule()]
    .filter(Boolean)
    .join("\n");
  const quoted = inert(conversation).replace(/<(?=\s*\/?\s*conversation\s*>)/gi, "&lt;");
  const transcript = `<conversation>\n${quoted}\n</conversation>`;
  const blocks = [
    words.opening(),
    (await maskSecrets(known)).trimEnd(),
    describeProgress(progress, language),
    transcript,
  ];
  return `${[...blocks.filter(Boolean), task].join("\n\n")}\n`;
}

function describeProgress({ number, count, proposed, dryRun }: Progress, language: Language): string {
  const words = localized(say.request, language);
  const lines = proposed.slice(-PROPOSALS_SHOWN).map(({ operation, becomes }) => {
    const name = "id" in operation ? `${operation.op} ${operation.id}` : operation.op;
    const id = becomes && !dryRun ? `[${shortId(becomes)}] ` : "";
    return "text" in operation ? `- ${id}${name}: ${inert(excerpt(operation.text, 500))}` : `- ${name}`;
  });
  if (lines.length > 0) lines.unshift(words.proposed());
  if (count > 1) lines.unshift(words.part({ number, count }));
  return lines.join("\n");
}
