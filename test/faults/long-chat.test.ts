// A chat goes on while its memory, the code and HEAD change under it at random.
import { expect, onTestFailed, test } from "vitest";
import { hookOf } from "../support/hook.js";
import { memoryBlock, memoryWith } from "../support/memory.js";
import { MEMORY, tempRepo } from "../support/repo.js";
import { IS_LONG, makeTally, report, SEED, seeded, TIMEOUT } from "./campaign.js";

const ROUNDS = IS_LONG ? 40 : 8;
const SEEDS = Array.from({ length: IS_LONG ? 5 : 1 }, (_, n) => SEED + n);
const RUNS = SEEDS.flatMap((seed) => [[seed, false] as const, [seed + 1000, true] as const]);
const tally = makeTally("long chats");

const listIds = (text) => text.match(/(?<=^- \[)\w{6}/gm) ?? [];
const listCited = (text, pattern) => pattern.exec(text)?.[0].match(/(?<=\[)\w{6}/g) ?? [];

/** The ids that a model relies on after it was told these texts. Only such an id may be withdrawn. */
function listReliedOn(told) {
  const ids = new Set();
  for (const text of told) {
    for (const id of listCited(text, /relied on: .*/))
      expect(ids.delete(id), `${id} is withdrawn needlessly`).toBe(true);
    for (const id of [...listIds(text), ...listCited(text, /relied on again: .*/)]) ids.add(id);
  }
  return ids;
}

test.each(RUNS)(
  "no hook fails, and the chat knows which of its entries still count (seed %i, change files: %s)",
  { timeout: TIMEOUT },
  (seed, hasChangeFiles) => {
    const { pick, below } = seeded(seed);
    const repo = tempRepo({ memory: memoryWith() });
    if (hasChangeFiles) repo.write(".claude-mem/config.json", '{ "pullRequests": true }');
    // The hook then prints the errors that it would keep quiet about.
    repo.env.CMEM_DEBUG = "1";
    const diary = [];
    onTestFailed(() => report(diary.join("\n")));
    let serial = 0;
    const makeText = () => `\`loadPart${++serial}\` fails with "part ${serial} is out of its socket${serial}".`;
    const write = (...args) => diary.push(`${args.join(" ")}: ${repo.ok(...args)}`);
    function add() {
      const text = makeText();
      repo.write(`part${serial}.ts`, `export function loadPart${serial}() {}\n`);
      write("add", pick(["conventions", "issues"]), text, "--path", `part${serial}.ts`);
    }
    const live = () => pick(repo.json("list"));
    const archived = () => repo.json("list", "--archived");
    const changes = [
      add,
      () => write("update", live().id, makeText()),
      () => write("remove", live().id),
      () => write("archive", live().id),
      () => write("purge", live().id, "--yes"),
      () => write("pin", live().id),
      () =>
        archived()
          .slice(0, 1)
          .forEach(({ id }) => void write("restore", id)),
      () => repo.write(MEMORY, repo.read().replace(/^- `.*\n/m, "")),
      () => repo.write(`part${1 + below(serial)}.ts`, "export {};\n"),
      () => write("resolve", "--fold"),
    ];
    const chat = hookOf(repo);
    const moments = [
      () => chat.prompt(`Why does loadPart${1 + below(serial)} fail?`),
      () => chat.read(`part${1 + below(serial)}.ts`),
      (n = 1 + below(serial)) => chat.shell("make", `Error: part ${n} is out of its socket${n}`),
      () => chat.start("resume"),
      () => chat.send("Stop", { last_assistant_message: memoryBlock({ op: "remove", id: live().id }) }),
    ];

    for (let count = 0; count < 6; count++) add();
    repo.commit();
    const told = [chat.start()];
    for (let round = 0; round < ROUNDS; round++) {
      while (repo.json("list").length < 4) add();
      told.push(pick(moments)());
      pick(changes)();
      pick(changes)();
      repo.git("add", "-A");
      repo.git("commit", "-q", "--allow-empty", "-m", `Round ${round}`);
      told.push(pick([() => chat.shell("git pull"), () => chat.prompt(`Go on with step ${round}.`)])());
      diary.push(...told.slice(-2));
      tally("hooks", 2);

      const current = [...repo.json("list"), ...archived().filter(({ reason }) => reason === "aged")];
      const given = current.map(({ id }) => id.slice(0, 6)).filter((id) => told.flatMap(listIds).includes(id));
      expect(listReliedOn(told)).toEqual(new Set(given));
    }
  },
);
