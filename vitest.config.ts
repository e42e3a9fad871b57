import { defineConfig } from "vitest/config";

export default defineConfig(({ mode }) => ({
  // The build defines these; a few tests import the source instead.
  define: { VERSION: '"0.0.0"', BUILD_ID: "0" },
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/e2e/**"],
    env: mode === "long" ? { CMEM_LONG: "1", CMEM_RUNS: "300" } : {},
    testTimeout: 120_000,
    execArgv: ["--max-old-space-size=512"],
  },
}));
