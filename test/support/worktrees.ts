import fs from "node:fs";
import path from "node:path";
import { hookOf } from "./hook.js";
import { memoryBlock, memoryWith } from "./memory.js";
import { tempRepo } from "./repo.js";

export const ZH = { env: { CMEM_LANG: "zh" } };
export const project = (language = "en") =>
  tempRepo({ memory: memoryWith({ conventions: "- Use pnpm\n- Port 3000" }, language) });

/** The commands of one checkout of `repo`. */
export function at(repo, dir) {
  const hook = (chat = "s1") => hookOf(repo, { cwd: dir, session_id: chat });
  const git = (...args) => repo.git("-C", dir, ...args);
  const reply = (chat, ...operations) => hook(chat).run("Stop", { last_assistant_message: memoryBlock(...operations) });
  return {
    dir,
    git,
    hook,
    reply,
    propose: (text, chat = path.basename(dir)) => reply(chat, { op: "add", section: "conventions", text }),
    ok: (...args) => repo.ok("-C", dir, ...args),
    json: (...args) => repo.json("-C", dir, ...args),
    texts: () => repo.texts("-C", dir),
    waiting: () => repo.json("-C", dir, "inbox").map(({ text }) => text),
    commit(name) {
      fs.writeFileSync(path.join(dir, name), `${name}\n`);
      git("add", "-A");
      git("commit", "-qm", name);
    },
  };
}

export function addWorktree(repo, name, ...options) {
  const dir = path.join(repo.top, name);
  repo.git("worktree", "add", "-q", ...options, dir);
  return at(repo, dir);
}
