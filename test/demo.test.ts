import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { PROJECT, tempRepo } from "./support/repo.js";

const demo = (repo, ...args) => repo.exec(process.execPath, [path.join(PROJECT, "scripts/demo.js"), ...args]);

test.each([
  [
    [],
    "Write SQL by hand; no ORM.",
    "Payments are live at",
    "Unpaid orders hold their stock",
    ["added", "updated", "removed"],
  ],
  [["zh"], "手写 SQL，不用 ORM。", "支付已上线，回调地址是", "未支付的订单会一直占着库存", ["新增", "更新", "移除"]],
])("the demo %j shows the loop and leaves nothing behind", (args, known, updated, removed, kinds) => {
  const repo = tempRepo({ git: false });
  repo.ok("add", "--global", "conventions", "A private preference.");
  const before = fs.readdirSync(repo.top, { recursive: true });

  const { status, stdout } = demo(repo, ...args);

  expect(status).toBe(0);
  const [, injected, , receipt, diff] = stdout.split(/^\$ .*$/m);
  expect(injected).toContain(known);
  expect(injected).not.toContain("A private preference.");
  for (const kind of kinds) expect(receipt).toContain(kind);
  expect(diff).toContain(`\n+- ${updated}`);
  for (const sign of "+-") expect(diff).toContain(`\n${sign}- ${removed}`);
  expect(fs.readdirSync(repo.top, { recursive: true })).toEqual(before);
});

test("the demo names its languages when given another", () => {
  expect(demo(tempRepo({ git: false }), "fr")).toMatchObject({ status: 2, stderr: expect.stringContaining("-- zh") });
});

test.each(["orders", "orders-zh"])("the example %s is as the tool would keep it", (name) => {
  const repo = tempRepo();
  fs.cpSync(path.join(PROJECT, "examples", name, "memory"), repo.path(".claude-mem"), { recursive: true });
  const before = repo.files();
  expect(repo.run(["check", "--strict", "--fix"]).status).toBe(0);
  expect(repo.files()).toEqual(before);
});
