import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { factMaker, PROMPTS, QUERIES } from "./facts.js";
import { createProject } from "./project.js";

const LIVE = 150;
const BATCH = 8000;
const SECTIONS = [
  "overview",
  "conventions",
  "conventions",
  "conventions",
  "progress",
  "progress",
  "progress",
  "progress",
  "issues",
  "issues",
];
const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);

/** A committed project of `size` entries, all but 150 of them archived, and the peer's file with the same facts. */
export function createFixture(size, language) {
  const project = createProject(language);
  const fact = factMaker(language);
  const texts = Array.from({ length: size }, fact);
  const apply = (operations) =>
    project.run(["apply", "--yes"], operations.map((operation) => JSON.stringify(operation)).join("\n"));
  for (let start = LIVE; start < size; start += BATCH) {
    apply(
      texts.slice(start, start + BATCH).map((text, n) => ({
        op: "add",
        section: "progress",
        text,
        date: daysAgo(60 + Math.floor((size - start - n) / 100)),
      })),
    );
  }
  if (size > LIVE) project.run(["archive", ...JSON.parse(project.run(["list", "--json"])).map(({ id }) => id)]);
  apply(
    texts
      .slice(0, LIVE)
      .map((text, n) => ({ op: "add", section: SECTIONS[n % SECTIONS.length], text, date: daysAgo(n % 50) })),
  );
  project.git("add", "-A");
  project.git("commit", "-qm", "Add the memory");

  const peerFile = join(project.home, "peer.jsonl");
  const entities = texts.map((text, n) =>
    JSON.stringify({ type: "entity", name: `fact ${n}`, entityType: "fact", observations: [text] }),
  );
  const resetPeer = () => writeFileSync(peerFile, entities.join("\n"));
  resetPeer();
  const ids = JSON.parse(project.run(["list", "progress", "--json"])).map(({ id }) => id);
  return {
    ...project,
    size,
    language,
    fact,
    ids,
    peerFile,
    resetPeer,
    query: QUERIES[language],
    prompt: PROMPTS[language],
  };
}
