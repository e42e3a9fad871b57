import { spawn, spawnSync } from "node:child_process";
import { expect, onTestFinished, vi } from "vitest";

/** util-linux's `script` gives a command a terminal. */
export const hasScript = /util-linux/.test(spawnSync("script", ["--version"], { encoding: "utf8" }).stdout ?? "");

/** Runs a shell command on a terminal, typing each step's keys once its text has appeared. */
export async function onTerminal(repo, command, steps: [seen: string, keys: string][], env = {}) {
  const child = spawn("script", ["-qec", `stty cols 120 rows 40; ${command}`, "/dev/null"], {
    cwd: repo.dir,
    env: { ...repo.env, TERM: "xterm", ...env },
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  let [screen, from] = ["", 0];
  child.stdout.setEncoding("utf8").on("data", (text) => (screen += text));
  const closed = new Promise((resolve) => child.on("close", resolve));
  for (const [seen, keys] of steps) {
    await vi.waitFor(() => expect(screen.slice(from)).toContain(seen), { timeout: 20_000, interval: 20 });
    from = screen.length;
    child.stdin.write(keys);
  }
  return { status: await closed, screen };
}
