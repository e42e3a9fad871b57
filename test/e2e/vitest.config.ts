import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  root: fileURLToPath(new URL("../..", import.meta.url)),
  // One file at a time: the clients and the browser are each heavy.
  test: { include: ["test/e2e/**/*.test.ts"], testTimeout: 300_000, hookTimeout: 900_000, fileParallelism: false },
});
