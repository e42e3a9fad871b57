import { join } from "node:path";
import { readPipedEvent } from "./cli/read-all.js";
import { isRootInUsersFolder } from "./store/owner.js";
import { userFolder } from "./store/user-folders.js";

const args = process.argv.slice(2);

// Node 22 and later can keep what they compile. Their default folder is a shared one, where another user could plant code.
// Loading node:module takes half a millisecond, which Node 20 is spared.
const hasCompileCache = Number.parseInt(process.versions.node, 10) >= 22;
const modules = hasCompileCache ? process.getBuiltinModule?.("node:module") : undefined;
const { enableCompileCache } = (modules ?? {}) as { enableCompileCache?(folder: string): unknown };
try {
  // In a user's home, root would run code that the user can change, and leave files that the user cannot.
  if (enableCompileCache && !args.includes("--dry-run") && !isRootInUsersFolder(userFolder("CACHE")))
    enableCompileCache(join(userFolder("CACHE"), "node-compile-cache"));
} catch {
  // A user without a home folder has no cache.
}

// The hook runs on every prompt and has no options, so it does without the option parser.
const isHook = args.length === 1 && args[0] === "hook";
// The build picks the hook's bundle by this.
const event = isHook ? readPipedEvent() : undefined;
const finished = isHook
  ? import("./cli/run-hook.js").then(({ runHook }) => runHook(event))
  : import("./cli/program.js").then(({ run }) => run(args));

// With nothing left to wait for, leaving at once saves the milliseconds in which Node tidies its heap.
// The MCP server returns before it starts to read.
void finished.then(() => !args.includes("mcp") && process.getActiveResourcesInfo().length === 0 && process.exit());
