import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { localized } from "../../messages/catalogue.js";
import { say as cli } from "../../messages/cli.js";
import { say as core } from "../../messages/core.js";
import { say as web } from "../../messages/web.js";
import type { State } from "./client.js";
import type { Drafts } from "./drafts.js";
import type { Writer } from "./writer.js";

const kinds = { ...cli.kinds, kept: cli.receipt.kept };
/** Strings in the language that `App` has chosen. */
export const say = localized({ ...web, kinds, entries: core.entries, line: core.line, linesUsed: cli.receipt.lines });

/** What every part of the page can reach. */
export interface Session extends Writer {
  state: State;
  drafts: Drafts;
}

export const SessionContext = createContext<Session | undefined>(undefined);
export const useSession = (): Session => useContext(SessionContext) as Session;
