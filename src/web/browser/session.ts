import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { State } from "../state.js";
import type { Drafts } from "./drafts.js";
import type { Words } from "./words/en.js";
import type { Writer } from "./writer.js";

/** What every part of the page can reach. */
export interface Session extends Writer {
  state: State;
  words: Words;
  drafts: Drafts;
}

export const SessionContext = createContext<Session | undefined>(undefined);
export const useSession = (): Session => useContext(SessionContext) as Session;
