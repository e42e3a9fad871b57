import { attempt } from "../../core/errors.js";
import { asObject, asText } from "../../core/json.js";
import { writeNoteText } from "../../store/notes.js";
import { measureFile } from "../files.js";
import { findFile, nameChatFile, type Place, readLines, replayNotes } from "./chats.js";

const LONG_FILE_BYTES = 100_000;
/** Those that were heard of last. Earlier ones have long finished. */
const KEPT_SUBAGENTS = 50;

/**
 * Makes a long file one note for the chat and one for each subagent, which may outlive a compaction. For a start that
 * has emptied the context. A subagent's note of that very moment may be lost, and an entry is then recalled twice.
 */
export function shortenNotes(place: Place): void {
  if ((attempt(() => measureFile(findFile(place))) ?? 0) <= LONG_FILE_BYTES) return;
  const lines = readLines(place);
  const authors = lines.map((line) => asText(asObject(attempt(() => JSON.parse(line))).agent));
  const subagents = [...new Set(authors.filter(Boolean).reverse())].slice(0, KEPT_SUBAGENTS).reverse();
  const notes = ["", ...subagents].map((agent) =>
    JSON.stringify({ agent: agent || undefined, ...replayNotes(lines, agent) }),
  );
  writeNoteText(place.store, nameChatFile(place.event.chat), notes.join("\n"));
}
