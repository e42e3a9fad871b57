import fs from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import { BIN, MEMORY } from "../support/repo.js";
import { IS_LONG, SEED, seeded } from "./campaign.js";

const INJECT = path.join(import.meta.dirname, "inject.cjs");
export const TYPED = "Typed in an editor";
export const DISK_FULL = /^error: .*disk is full.*\nFree some space/;

export function everything(checkout) {
  const { entries, archive } = checkout.json("export");
  return [...entries, ...archive].map(({ text }) => text);
}

/** The files in `folders`, without the times and process ids that differ between runs. */
const describeFiles = (folders: string[]) =>
  folders
    .filter((folder) => fs.existsSync(folder))
    .flatMap((folder) => fs.readdirSync(folder, { recursive: true }).map((name) => path.join(folder, String(name))))
    .map((file) => {
      const text = fs.statSync(file).isFile() ? fs.readFileSync(file, "utf8") : "";
      return `${file.replace(/\d{3,}(?=[-.])/g, "")} ${text.replace(/T[\d:.]+Z/g, "")}`;
    })
    .sort();

interface Options<T> {
  /** Reads the state that the command changes. */
  observe(): T;
  /** What the command may change, besides the project's memory folder. */
  folders?: string[];
  /** How many steps a short run takes for each fault. */
  sample?: number;
}

/** Runs a command once whole. `each` then runs it from the same start with a fault at each step, and verifies that. */
export function interrupt<T>(repo, { args, input = "" }, tally, { observe, folders = [], sample = 1 }: Options<T>) {
  const before = observe();
  const changing = [repo.path(".claude-mem"), ...folders];
  const copies = changing.map((folder, n) => [folder, path.join(repo.top, `saved-${n}`)]);
  const copy = (from, to) => fs.existsSync(from) && repo.exec("cp", ["-a", from, to]);
  for (const [folder, saved] of copies) copy(folder, saved);
  const FAULT_SAVED = path.join(repo.top, "editor-saved");
  const attempt = (env) => {
    // What is cached would change the number of steps.
    for (const name of [FAULT_SAVED, path.join(repo.home, ".cache/claude-mem-md"), ...changing])
      fs.rmSync(name, { recursive: true, force: true });
    for (const [folder, saved] of copies) copy(saved, folder);
    return repo.exec(process.execPath, ["--require", INJECT, BIN, ...args], { input, env: { ...env, FAULT_SAVED } });
  };
  const whole = attempt({ FAULT: "count" });
  expect(whole.status, whole.stderr).toBe(0);
  const steps = Number(whole.stderr.match(/steps: (\d+)/)[1]);
  const after = observe();
  expect(after).not.toEqual(before);

  const { below } = seeded(SEED + steps);
  function each(fault: "kill" | "full" | "editor", verify, file = repo.path(MEMORY)) {
    const chosen = IS_LONG
      ? Array.from({ length: steps }, (_, n) => n)
      : Array.from({ length: sample }, (_, n) => Math.floor((steps * n + below(steps)) / sample));
    let struck = 0;
    const verified = new Set<string>();
    for (const step of chosen) {
      const result = attempt({ FAULT: fault, FAULT_STEP: String(step + 1), FAULT_FILE: file });
      // A run may have fewer steps, since a file that has just changed is not cached.
      if (fault === "kill" ? result.signal !== "SIGKILL" : fault === "editor" && !fs.existsSync(FAULT_SAVED)) continue;
      struck++;
      // Many steps write only to the cache, and leave the project just as another did.
      const state = JSON.stringify([result.status, result.stdout, result.stderr, describeFiles(changing)]);
      if (verified.has(state)) continue;
      verified.add(state);
      try {
        verify(result);
      } catch (error) {
        error.message = `${fault} at step ${step + 1} of ${steps}: ${error.message}`;
        throw error;
      }
    }
    tally(fault, struck);
    tally("distinct states verified", verified.size);
    if (IS_LONG) expect(struck, fault).toBeGreaterThan(steps / 3);
  }
  return { before, after, each };
}
