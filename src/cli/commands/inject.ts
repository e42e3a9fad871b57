import { noteInjected, openContext } from "../../context/inject.js";
import { entryJson } from "../../core/entry.js";
import { countEntries, estimateTokens } from "../../core/text.js";
import { countArgument } from "../arguments.js";
import { type CommonFlags, describe, type Register, reading, storeFor } from "../command.js";
import { print, printJson, tell } from "../output.js";

interface Flags extends CommonFlags {
  short?: boolean;
  for?: string;
  budget?: number;
  rules: boolean;
  personal: boolean;
  copy?: boolean;
}

export const register: Register = (command) => {
  describe(
    command,
    "Print the memory as a block to paste into a chat",
    "claude-mem inject | pbcopy",
    "claude-mem inject --short",
  )
    .option("--short", "only overview and conventions, in 300 tokens, for a system prompt")
    .option("--for <text>", "the short block, the summary and up to five entries relevant to this")
    .option("--budget <tokens>", "leave out the oldest progress, then issues, to fit", countArgument)
    .option("--no-rules", "leave out the update rule")
    .option("--no-personal", "leave out your personal memory")
    .option("--copy", "copy it to the clipboard instead");
  reading(command).action(async (flags: Flags) => {
    const store = await storeFor(flags);
    const context = await openContext(store, flags);
    const recalling = flags.for === undefined ? undefined : await context.recalling(flags.for);
    for (const notice of new Set([...context.notices, ...(recalling?.notices ?? [])])) tell(notice);
    const block = recalling ?? (flags.short ? context.short() : context.full());
    const rule = flags.rules && !flags.short && !recalling ? await context.rule() : "";
    const text = rule ? `${block.text}\n${rule}` : block.text;
    if (flags.copy) await (await import("../clipboard.js")).copy(text);
    noteInjected(store, block);
    if (flags.json) {
      const [short, full] = flags.short || recalling ? [block, context.full()] : [context.short(), block];
      return printJson({
        short: short.text,
        full: full.text,
        rule,
        omitted: block.omitted.map(entryJson),
        recalled: recalling?.recalled.map(entryJson),
      });
    }
    if (!flags.copy) print(text);
    const omitted = block.omitted.length > 0 ? `, ${block.omitted.length} left out` : "";
    const ofRule = rule ? `, plus ${estimateTokens(rule)} for the rule` : "";
    tell(
      `${flags.copy ? "Copied " : ""}${countEntries(block.shown.length)}${omitted}, about ${estimateTokens(block.text)} tokens${ofRule}`,
    );
  });
};
