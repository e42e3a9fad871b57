import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { collectLicences } from "../scripts/licences.js";
import { tempFolder } from "./support/repo.js";

test("a bundled package without the text of its licence fails the build", () => {
  const folder = path.join(tempFolder(), "node_modules/@shop/cart");
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(path.join(folder, "package.json"), '{"name": "@shop/cart", "license": "ISC"}');
  const collect = () => collectLicences(["src/main.ts", `${folder}/a.js`, `${folder}/lib/b.js`]);
  expect(collect).toThrow("scripts/licences/@shop+cart.txt");
  fs.writeFileSync(path.join(folder, "LICENCE.md"), "\n");
  expect(collect).toThrow("without its licence");
  fs.writeFileSync(path.join(folder, "LICENCE.md"), "The terms.");
  expect(collect()).toBe("@shop/cart (ISC)\n\nThe terms.");
});
