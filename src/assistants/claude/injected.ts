import { asList, asObject, asText } from "../../core/json.js";
import { measureFile } from "../files.js";
import { parseLine, readLinesBackwards } from "../turn.js";

/** What hooks have given the model since the last compaction, in its order. */
export function readInjected(transcript: string): string[] {
  const texts: string[] = [];
  for (const line of readLinesBackwards(transcript, 0, measureFile(transcript))) {
    if (!line.includes('"compact_boundary"') && !line.includes('"hook_additional_context"')) continue;
    const { subtype, attachment, isSidechain } = parseLine(line);
    if (isSidechain) continue;
    if (subtype === "compact_boundary") break;
    const { type, content } = asObject(attachment);
    if (type === "hook_additional_context") texts.unshift(...asList(content).map((text) => asText(text)));
  }
  return texts;
}
