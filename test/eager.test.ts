import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { markEager } from "../scripts/eager.js";
import { tempRepo } from "./support/repo.js";

const SOURCE = `"use strict";
var early = declared(2), point = ({ x }, y = 1) => ({ x, y }), unused = () => 0;
function declared(n) { return [n].map((own) => own * 2); }
function* count() { yield 1; }
class Box { size = 3; read = () => this.size; each() { return [1].map(() => this.size); } }
var later = async (n) => { return await n; }, named = function own(n) { return n ? own(n - 1) : "end"; };
later(5).then((n) => console.log(early, point({ x: "中" }), [...count()], new Box().read(), new Box().each(), named(1), n));
`;

test("a file says the same with its called functions in brackets, and the others stay as they are", () => {
  const repo = tempRepo({ git: false });
  const reports = path.join(repo.top, "coverage");
  const run = (code) => {
    repo.write("sample.cjs", code);
    return repo.exec(process.execPath, ["sample.cjs"], { env: { NODE_V8_COVERAGE: reports } }).stdout;
  };
  const expected = run(SOURCE);
  const { result } = JSON.parse(repo.read(path.join(reports, fs.readdirSync(reports)[0])));

  const marked = markEager(SOURCE, result.find(({ url }) => url.endsWith("sample.cjs")).functions);

  expect(marked).toContain("var declared=(function declared(n)");
  expect(marked).toContain("(async function(n)");
  expect(marked).toContain("unused = () => 0");
  expect(expected).toContain("end 5");
  expect(run(marked)).toBe(expected);
});
