import { expect, test } from "vitest";
import { memoryWith } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";

const RULES = [
  "Use pnpm.",
  "Dates are UTC.",
  "The staging password:",
  "Prices are cents.",
  "Logs rotate.",
  "Use tabs.",
];
const MEMORY = memoryWith({ conventions: RULES.map((rule) => `- ${rule}`).join("\n") });

test.each([
  ["in a new bullet", "- Logs rotate.", "- The admin password is Xk9#mQ2$vL7p."],
  ["below a label that was there", "- The staging password:", "  Xk9#mQ2$vL7p"],
  ["in a fence below that label", "- The staging password:", "  ```\n  Xk9#mQ2$vL7p\n  ```"],
])("an edit is refused for a secret %s, with its line", (_, above, added) => {
  const repo = tempRepo({ memory: MEMORY });
  const edited = MEMORY.replace(above, () => `${above}\n${added}`);
  repo.write("edited.md", edited);

  const result = repo.run(["edit"], { env: { EDITOR: "cp edited.md" } });

  expect(result.status).toBe(1);
  expect(result.stderr).toContain(`memory.md:${edited.split("\n").findIndex((line) => line.includes("Xk9")) + 1}:`);
  expect(repo.read()).toBe(MEMORY);
});
