import { memoryWith } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";

/** A project that writes change files. */
export function teamRepo(
  sections: Record<string, string> = { conventions: "- Use npm\n- Port 3000\n- Prices are cents" },
) {
  const repo = tempRepo();
  repo.write(".claude-mem/memory.md", memoryWith(sections));
  repo.write(".claude-mem/config.json", '{"pullRequests": true}\n');
  repo.commit();
  return repo;
}

export const listChangeFiles = (repo) => Object.keys(repo.files()).filter((name) => /^changes\/.*\.md$/.test(name));
