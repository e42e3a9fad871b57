import { packagePath } from "../../core/store.js";
import { localize } from "../../messages/catalogue.js";
import { say } from "../../messages/hook.js";
import { readSettings } from "../../store/settings.js";
import type { Answer } from "../assistant.js";
import { type Call, GUARD_VARIABLE, nameSource } from "./call.js";

/** A loose test, so that most replies need not load the reply reader. */
const MAY_HOLD_BLOCK = /(?:```|~~~)[^\n`~]{0,40}memory/i;
const MAX_PROPOSALS_TOLD = 20;

export async function onReply(call: Call): Promise<Answer> {
  const { store, event, chat } = call;
  try {
    if (!MAY_HOLD_BLOCK.test(event.text)) return {};
    const { captureReply } = await import("../../inbox/capture.js");
    const { captured, skipped, notices } = await captureReply(store, event.text, nameSource(call));
    chat.proposed = [...chat.proposed, ...captured.map(({ id }) => id)].slice(-MAX_PROPOSALS_TOLD);
    const dropped = skipped.secret > 0 ? [say.droppedSecrets({ count: skipped.secret })] : [];
    return { message: [...dropped, ...notices].map((notice) => `claude-mem: ${localize(notice)}`).join("\n") };
  } finally {
    await countReply(call);
  }
}

/** Starts `extract` in the background after every so many replies, if the user has asked for that. */
async function countReply({ store, event, chat }: Call): Promise<void> {
  const { extractEvery } = readSettings(store);
  if (extractEvery === 0 || !event.transcript || (event.turn && event.turn === chat.turn)) return;
  chat.turn = event.turn;
  if (++chat.replies < extractEvery) return;
  chat.replies = 0;
  const { spawn } = await import("node:child_process");
  spawn(process.execPath, [packagePath("bin", "claude-mem.js"), "extract", "--", event.transcript], {
    cwd: store.root,
    env: { ...process.env, [GUARD_VARIABLE]: "1" },
    detached: true,
    stdio: "ignore",
    windowsHide: true,
  })
    // The next run reads whatever this one would have.
    .on("error", () => {})
    .unref();
}
