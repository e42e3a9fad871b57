import { type InjectOptions, joinRule, noteInjected, openContext } from "../../context/inject.js";
import { entryJson } from "../../core/entry.js";
import { estimateTokens } from "../../core/text.js";
import { localize } from "../../messages/catalogue.js";
import { say } from "../../messages/cli-inject.js";
import { countArgument } from "../arguments.js";
import { type CommonFlags, collect, describe, type Register, reading, storeForReading } from "../command.js";
import { print, printJson, tell } from "../output.js";
import { resolvePaths } from "../paths.js";

interface Flags extends CommonFlags, InjectOptions {
  short?: boolean;
  for?: string;
  path?: string[];
  rules: boolean;
  copy?: boolean;
}

export const register: Register = (command) => {
  describe(command, say.about(), "claude-mem inject | pbcopy", "claude-mem inject --short")
    .option("--short", say.short())
    .option("--for <text>", say.for())
    .option("--path <path>", say.path(), collect)
    .option("--budget <tokens>", say.budget(), countArgument)
    .option("--no-rules", say.noRules())
    .option("--no-personal", say.noPersonal())
    .option("--copy", say.copy());
  reading(command).action(async (flags: Flags) => {
    const store = await storeForReading(flags);
    const context = await openContext(store, { ...flags, isPasted: true });
    const paths = flags.path && resolvePaths(flags.path);
    const recall = { paths, isAsked: true, isLast: true };
    const recalling = flags.for !== undefined || paths ? await context.recalling(flags.for ?? "", recall) : undefined;
    const notices = [...context.notices, ...(recalling?.notices ?? [])];
    for (const notice of new Set(notices.map((notice) => localize(notice)))) tell(notice);
    const block = recalling ?? (flags.short ? context.short() : context.full());
    const rule = flags.rules && block.layout.full ? await context.rule() : "";
    const text = joinRule(block, rule);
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
    const [count, omitted, tokens] = [block.shown.length, block.omitted.length, estimateTokens(block.text)];
    const entries = omitted > 0 ? say.some({ count, omitted }) : say.all({ count });
    const sizeAlone = flags.rules && !block.layout.full ? say.sizeWithoutRule : say.size;
    const size = rule ? say.sizeWithRule({ tokens, rule: estimateTokens(rule) }) : sizeAlone({ tokens });
    if (recalling?.recalled.length === 0) tell(say.nothingRecalled());
    tell(flags.copy ? say.copied({ entries, size }) : say.printed({ entries, size }));
  });
};
