// Measures ranking and the relevance gate through the built CLI, on a folder of NAME.facts.jsonl and NAME.queries.jsonl.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createProject } from "./project.js";

const readLines = (path) =>
  readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const mean = (values) => (values.reduce((sum, value) => sum + value, 0) / values.length).toFixed(3);
const flat = (text) => text.replace(/\s+/g, " ").trim();

function measure(facts, queries) {
  const textOf = new Map(facts.map(({ store, id, text }) => [`${store} ${id}`, flat(text)]));
  const figures = { hit: [], recall: [], gatedHit: [], wrongStore: [] };
  for (const store of new Set(facts.map((fact) => fact.store))) {
    const project = createProject();
    const additions = facts
      .filter((fact) => fact.store === store)
      .map(({ text, date }) => JSON.stringify({ op: "add", section: "progress", text, date }));
    project.run(["apply", "--yes"], additions.join("\n"));
    const ask = (...flags) => {
      const output = project.run(["search", "--batch", ...flags], queries.map(({ text }) => flat(text)).join("\n"));
      return output
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line).map(({ text }) => flat(text)));
    };
    const [ranked, gated] = [ask(), ask("--relevant")];
    queries.forEach((query, index) => {
      if (query.store !== store) {
        figures.wrongStore.push(Number(gated[index].length > 0));
        return;
      }
      const relevant = [...new Set(query.relevant.map((id) => textOf.get(`${store} ${id}`)))];
      const found = relevant.filter((text) => ranked[index].includes(text)).length;
      figures.hit.push(Number(found > 0));
      figures.recall.push(found / (relevant.length || 1));
      figures.gatedHit.push(Number(relevant.some((text) => gated[index].includes(text))));
    });
  }
  return Object.values(figures).map(mean);
}

export function recallTable(folder) {
  const names = readdirSync(folder).flatMap((file) => file.match(/^(.+)\.facts\.jsonl$/)?.[1] ?? []);
  const rows = names.map((name) => {
    const [facts, queries] = ["facts", "queries"].map((kind) => readLines(join(folder, `${name}.${kind}.jsonl`)));
    return [name, facts.length, queries.length, ...measure(facts, queries)];
  });
  return [
    ["data", "facts", "queries", "hit@5", "recall@5", "hit@5 through the gate", "wrong-store queries that recall"],
    ...rows,
  ];
}
