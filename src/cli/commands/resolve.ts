import { say } from "../../messages/cli-merge.js";
import { type CommonFlags, describe, type Register, storeFor, writing } from "../command.js";
import { paint, print, printJson, tell } from "../output.js";

export const register: Register = (command) => {
  describe(command, say.resolve.about(), "git merge topic || claude-mem resolve", "claude-mem resolve --fold");
  writing(command.option("--fold", say.resolve.fold())).action(async (flags: CommonFlags & { fold?: boolean }) => {
    if (flags.fold) {
      const store = await storeFor(flags);
      const { fold } = await import("../../write/write.js");
      const { afterErasingPurged } = await import("../../check/erase-purged.js");
      const receipt = await afterErasingPurged(store, flags, () => fold(store, flags));
      return (await import("../receipt.js")).printReceipt(receipt, flags);
    }
    const files = await (await import("../../merge/resolve.js")).resolve(await storeFor(flags), flags);
    if (files.some(({ conflicts }) => conflicts > 0)) process.exitCode = 1;
    if (flags.json) return printJson(files);
    const merged = flags.dryRun ? say.resolve.wouldMerge() : say.resolve.merged();
    const state = (count: number): string => (count > 0 ? paint.yellow(say.resolve.conflicts({ count })) : merged);
    const lines = files.map(({ file, conflicts }) => `${paint.bold(file)}: ${state(conflicts)}`);
    print(lines.join("\n") || say.resolve.noConflict());
    for (const { file, contradictions = [] } of files)
      for (const ids of contradictions) tell(say.contradiction({ file, ids }));
  });
};
