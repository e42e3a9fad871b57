// Three people change one memory at random and exchange their work through git. See team/ledger.ts for what must hold.
import fs from "node:fs";
import { expect, onTestFailed, test } from "vitest";
import { IS_LONG, report, SEED, seeded, TIMEOUT } from "../faults/campaign.js";
import { tempRepo } from "../support/repo.js";
import { Checkout } from "./team/checkout.js";

const ROUNDS = IS_LONG ? 40 : 7;
const SEEDS = Array.from({ length: IS_LONG ? 10 : 1 }, (_, n) => SEED + n);
const SETUPS = {
  "the driver": ["setup", "git"],
  resolve: undefined,
  "change files": ["setup", "git", "--pull-requests"],
};

const pull = (who, from) => who.takeIn(from.ledger, "pull", "--no-rebase", from.dir, "HEAD");

/** The ways in which `person` exchanges work with a `colleague`, or with the `hub` that everyone cloned. */
const EXCHANGES = {
  pull: ({ person, hub }) => pull(person, hub),
  rebase({ person, hub }) {
    if (person.isShared) pull(person, hub);
    else person.takeIn(hub.ledger, "pull", "--rebase", hub.dir, "HEAD");
  },
  crissCross({ person, colleague }) {
    const known = person.ledger.copy();
    colleague.git("fetch", person.dir, "HEAD");
    pull(person, colleague);
    colleague.takeIn(known, "merge", "FETCH_HEAD");
    person.isShared = colleague.isShared = true;
  },
  stash({ person, hub, pick }) {
    const committed = person.ledger.copy();
    person.change();
    person.add();
    const stashed = person.ledger;
    if (pick([true, false])) person.git("add", "-A");
    person.git("stash", "--include-untracked");
    person.ledger = committed;
    pull(person, hub);
    person.takeIn(stashed, "stash", "pop");
  },
  merge({ person, hub }) {
    pull(hub, person);
    person.isShared = true;
  },
  squash({ person, hub }) {
    const carriesOn = hub.world.hasChangeFiles;
    if (person.isShared && !carriesOn) pull(hub, person);
    else hub.takeIn(person.ledger, "pull", "--no-rebase", "--squash", person.dir, "HEAD");
    person.isShared = carriesOn;
    if (carriesOn) return;
    person.git("fetch", hub.dir, "HEAD");
    person.git("reset", "--hard", "FETCH_HEAD");
    person.ledger = hub.ledger.copy();
  },
};

function fold(hub) {
  hub.memory("resolve", "--fold");
  hub.commit();
  hub.judge();
}

function startTeam(setup, seed) {
  const repo = tempRepo({ git: false });
  let serial = 0;
  const hasChangeFiles = setup === "change files";
  const world = { repo, pick: seeded(seed).pick, nextSerial: () => ++serial, hasChangeFiles, diary: [] };
  onTestFailed(() => report(world.diary.join("\n")));
  const setUp = (checkout) => {
    if (SETUPS[setup]) checkout.memory(...SETUPS[setup]);
    fs.rmSync(`${checkout.dir}/.git/hooks/pre-commit`, { force: true });
  };

  const hub = new Checkout(world, "hub");
  repo.git("init", "-q", hub.dir);
  hub.memory("init", "--lang", "en");
  for (const section of ["conventions", "conventions", "progress", "issues"]) hub.add(section);
  setUp(hub);
  // A forge has no driver, and with change files nobody needs one.
  if (hasChangeFiles) hub.git("config", "--remove-section", "merge.claude-mem");
  hub.commit();
  const people = ["ana", "bo", "chen"].map((name) => {
    const person = new Checkout(world, name);
    repo.git("clone", "-q", hub.dir, person.dir);
    if (!hasChangeFiles) setUp(person);
    person.ledger = hub.ledger.copy();
    return person;
  });
  return { hub, people, pick: world.pick };
}

const RUNS = Object.keys(SETUPS).flatMap((setup, at) => SEEDS.map((seed) => [setup, seed + 1000 * at] as const));

test.each(RUNS)(
  "with %s, nothing is lost and the latest decision stands (seed %i)",
  { timeout: TIMEOUT },
  (setup, seed) => {
    const { hub, people, pick } = startTeam(setup, seed);
    const exchanges = Object.values(EXCHANGES);
    for (let round = 0; round < ROUNDS; round++) {
      const person = pick(people);
      for (let left = pick([1, 2]); left > 0; left--) {
        person.change();
        person.commit();
      }
      // A short run tries each way once before it leaves the choice to chance.
      const exchange = exchanges.toReversed()[round] ?? pick(exchanges);
      exchange({ person, colleague: pick(people.filter((other) => other !== person)), hub, pick });
      if (hub.world.hasChangeFiles && round % 5 === 2) fold(hub);
    }

    for (const person of people) pull(hub, person);
    const before = hub.look().live;
    if (hub.world.hasChangeFiles) fold(hub);
    for (const person of people) {
      pull(person, hub);
      expect(person.look().live).toEqual(before);
    }
  },
);
