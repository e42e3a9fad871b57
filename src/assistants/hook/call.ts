import type { JsonObject } from "../../core/json.js";
import type { Store } from "../../core/store.js";
import type { Explanation } from "../../messages/catalogue.js";
import type { Assistant, HookEvent } from "../assistant.js";

/** Set for an assistant that we start ourselves, so that its hooks do nothing. */
export const GUARD_VARIABLE = "CMEM_NO_HOOK";
/** Set by `doctor`: the hook reports how it went on a last line, and leaves no trace. */
export const PROBE_VARIABLE = "CMEM_HOOK_PROBE";

/** A loose test, so that most replies need not load the reply reader. It also fits a reply inside a line of JSON. */
export const mayHoldBlock = (text: string): boolean =>
  (text.includes("```") || text.includes("~~~")) && /(?:```|~~~)[^\n`~]{0,40}memory/i.test(text);

/** What a probed hook reports. */
export interface Probe {
  version: string;
  /** The memory's folder, if it found one. */
  folder?: string;
  entries?: number;
  omitted?: number;
  /** Release 0.1.0 sends and reads only this text, not the explanation. */
  error?: string;
  explanation?: Explanation;
}

/** One run of the hook. */
export interface Call {
  assistant: Assistant;
  event: HookEvent;
  input: JsonObject;
  store: Store;
  /** The one of the chat's folders in which the project was found. */
  folder: string;
}

/** How proposals name the chat that made them. */
export const nameSource = ({ assistant, event }: Call): string =>
  event.chat ? `${assistant.name}:${event.chat.slice(0, 36)}` : assistant.name;
