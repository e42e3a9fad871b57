// Runs git while this process does something else. The call that asks the same later finds the output waiting.
import { type ChildProcess, spawn } from "node:child_process";
import { describeProcess, type GitQuery, keyOfQuery, readyOutputs } from "./run-git.js";

export interface RunningQuery {
  /** Never fails: without an output, the later call runs git itself, and tells what is wrong. */
  ended: Promise<void>;
  /** Ends git, and drops an output that nobody has asked for. */
  stop(): void;
}

export function startQuery(top: string, query: GitQuery): RunningQuery {
  const key = keyOfQuery(top, query);
  const children: ChildProcess[] = [];
  const chunks: Buffer[] = [];
  let isStopped = false;

  const run = (args: readonly string[]): Promise<boolean> =>
    new Promise((resolve) => {
      const input = children.at(-1)?.stdout;
      const child = spawn("git", ["-C", top, ...args], {
        ...describeProcess(true),
        stdio: [input ?? "ignore", "pipe", "ignore"],
        windowsHide: true,
      });
      children.push(child);
      input?.destroy();
      child.on("error", () => resolve(false)).on("close", (status) => resolve(status === 0));
    });
  const runs = [...(query.inputFrom ? [run(query.inputFrom)] : []), run(query.args)];
  children.at(-1)?.stdout?.on("data", (chunk: Buffer) => chunks.push(chunk));

  let end = (): void => {};
  const ended = new Promise<void>((resolve) => {
    end = resolve;
  });
  Promise.all(runs).then((results) => {
    if (!isStopped && results.every(Boolean)) readyOutputs.set(key, Buffer.concat(chunks));
    end();
  }, end);

  function stop(): void {
    isStopped = true;
    readyOutputs.delete(key);
    for (const child of children) {
      // One that could not be started has no id.
      if (child.pid) child.kill();
      child.stdout?.destroy();
      child.unref();
    }
    end();
  }
  return { ended, stop };
}
