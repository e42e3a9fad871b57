import { hash } from "node:crypto";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeCode } from "./code.js";
import { factMaker, PROMPTS, QUERIES } from "./facts.js";
import { createProject } from "./project.js";

const LIVE = 150;
const BATCH = 8000;
const CHANGE_FILES = 200;
const YEARS = { files: 5000, entriesPerFile: 3, days: 5 * 365 };
const SECTIONS = Object.entries({ overview: 1, conventions: 3, progress: 4, issues: 2 }).flatMap(([section, share]) =>
  Array(share).fill(section),
);
const PROGRESS = { en: "Progress", zh: "当前进度" };

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);
const makeToken = (n) => (0xa0000000 + n).toString(16);
const printEntry = ({ text, paths, source }, date) =>
  `- ${text} <!-- ${[date, ...paths.map((path) => `path:${path}`), ...(source ? [`source:${source}`] : [])].join(" ")} -->\n`;

/** Two facts in three come from a chat, which gives four. Its id looks random, as a secret does. */
function withSource(fact, n) {
  const chat = hash("md5", String(Math.floor(n / 6))).replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
  return n % 3 > 0 ? { ...fact, source: `claude:${chat}` } : fact;
}

const add = ({ run }, entries) =>
  run(["apply", "--yes"], entries.map((entry) => JSON.stringify({ op: "add", ...entry })).join("\n"));

function writeFile({ cwd }, folder, name, text) {
  mkdirSync(join(cwd, ".claude-mem", folder), { recursive: true });
  writeFileSync(join(cwd, ".claude-mem", folder, name), text);
}

function archiveInBatches(project, facts) {
  const dated = facts.map((fact, n) => ({
    ...fact,
    section: "progress",
    date: daysAgo(60 + Math.floor((facts.length - n) / 100)),
  }));
  for (let start = 0; start < dated.length; start += BATCH) add(project, dated.slice(start, start + BATCH));
  if (facts.length > 0) project.run(["archive", ...JSON.parse(project.run(["list", "--json"])).map(({ id }) => id)]);
}

/** The files are written directly, since 5,000 commits would take minutes. */
function archiveInSmallFiles(project, facts, language) {
  for (let n = 0; n < YEARS.files; n++) {
    const date = daysAgo(Math.ceil(((YEARS.files - n) / YEARS.files) * YEARS.days));
    const lines = facts
      .slice(n * YEARS.entriesPerFile, (n + 1) * YEARS.entriesPerFile)
      .map((fact) => printEntry(fact, date));
    const text = `# Archive ${date}\n\n## ${PROGRESS[language]} (aged)\n\n${lines.join("")}`;
    writeFile(project, "archive", `${date}-archive-${makeToken(n)}.md`, text);
  }
  project.run(["check", "--fix"]);
}

/** Each adds a fact and retires the one before, so that the memory keeps its size. */
function writeChangeFiles(project, fact, language) {
  writeFile(project, "", "config.json", '{ "pullRequests": true }\n');
  const entries = Array.from({ length: CHANGE_FILES }, (_, n) => printEntry(withSource(fact(), n), daysAgo(0)));
  for (const [n, entry] of entries.entries()) {
    const name = `${String(n + 1).padStart(4, "0")}-${makeToken(n)}`;
    const removed = n > 0 ? `## ${PROGRESS[language]} (removed)\n\n${entries[n - 1]}\n` : "";
    writeFile(
      project,
      "changes",
      `${name}.md`,
      `# Memory change ${name}\n\n${removed}## ${PROGRESS[language]} (added)\n\n${entry}`,
    );
  }
}

/**
 * A committed project, and the peer's file with the same facts. `kind` is a number of entries, of which all but 150 are
 * archived; `changes`, for 150 entries and 200 change files; or `years`, for an archive in 5,000 small files.
 */
export function createFixture(kind, language) {
  const project = createProject(language);
  writeCode(project.cwd);
  const fact = factMaker(language);
  const size = { changes: LIVE, years: LIVE + YEARS.files * YEARS.entriesPerFile }[kind] ?? Number(kind);
  const facts = Array.from({ length: size }, fact).map(withSource);
  const live = facts.slice(0, LIVE);
  (kind === "years" ? archiveInSmallFiles : archiveInBatches)(project, facts.slice(LIVE), language);
  // An archive grows over months, and leaves no undo records of thousands of entries each.
  rmSync(join(project.cwd, ".claude-mem/local/history"), { recursive: true, force: true });
  add(
    project,
    live.map((entry, n) => ({ ...entry, section: SECTIONS[n % SECTIONS.length], date: daysAgo(n % 50) })),
  );
  const ids = JSON.parse(project.run(["list", "progress", "--json"])).map(({ id }) => id);
  if (kind === "changes") writeChangeFiles(project, fact, language);
  writeFileSync(join(project.cwd, "NOTES.md"), live.map(({ text }) => `- ${text}\n`).join(""));
  project.git("add", "-A");
  project.git("commit", "-qm", "Add the code and the memory");

  const peerFile = join(project.home, "peer.jsonl");
  const entities = facts.map(({ text }, n) =>
    JSON.stringify({ type: "entity", name: `fact ${n}`, entityType: "fact", observations: [text] }),
  );
  const resetPeer = () => writeFileSync(peerFile, entities.join("\n"));
  resetPeer();
  return {
    ...project,
    language,
    fact: () => fact().text,
    ids,
    knownFile: live.find(({ paths }) => paths.length > 0).paths[0],
    knownError: live.map(({ text }) => /"(.+)"/.exec(text)?.[1]).find(Boolean),
    peerFile,
    resetPeer,
    query: QUERIES[language],
    prompt: PROMPTS[language],
  };
}
