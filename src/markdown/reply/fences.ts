import { tooLarge } from "../../errors.js";
import { MAX_INPUT_BYTES } from "../../memory/limits.js";
import { checkNesting } from "../nesting.js";
import { cleanReply, withoutReasoning } from "./clean.js";
import { withoutEcho } from "./echo.js";
import { fencedOperations, type IsQuoted, quotedIn, type ReplyOperation } from "./operations.js";
import { isElision } from "./phrases.js";
import { type Region, splitRegions } from "./regions.js";

/** The model's own words, untagged first, and the blocks of ours that came back with them. */
export function splitReply(reply: string): { own: Region[]; echoes: Region[] } {
  if (Buffer.byteLength(reply) > MAX_INPUT_BYTES) throw tooLarge(MAX_INPUT_BYTES);
  const lines = cleanReply(reply);
  checkNesting(lines);
  // Our block is set aside first, since an entry in it may look like anything.
  const echoes = splitRegions(lines).tagged.filter(({ isEcho }) => isEcho);
  for (const { offset, lines: inside } of echoes) lines.fill("", offset, offset + inside.length);
  const { outside, tagged } = splitRegions(withoutReasoning(lines));
  return { own: [{ lines: outside, offset: 0 }, ...tagged], echoes };
}

/** Without echoed ids, and without operations that only say that nothing changed. */
export const tidied = (operations: readonly ReplyOperation[]): ReplyOperation[] =>
  operations.flatMap((operation) => {
    if (!("text" in operation)) return operation;
    return operation.op !== "add" && isElision(operation.text)
      ? []
      : { ...operation, text: withoutEcho(operation.text).text };
  });

/** Nothing if the regions have no `memory` fence of their own. */
export function inMemoryFences(regions: readonly Region[], isQuoted: IsQuoted): ReplyOperation[] | undefined {
  const found = regions
    .map((region) => fencedOperations(region, isQuoted))
    .filter((operations) => operations !== undefined);
  return found.length > 0 ? tidied(found.flat()) : undefined;
}

/** The operations in a reply's `memory` fences alone, for replies that nobody chose to apply. */
export function readMemoryFences(
  reply: string,
  quoted: readonly string[],
): { operations: ReplyOperation[]; notices: string[] } {
  return { operations: inMemoryFences(splitReply(reply).own, quotedIn(quoted)) ?? [], notices: [] };
}
