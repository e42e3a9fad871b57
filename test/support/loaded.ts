import fs from "node:fs";
import path from "node:path";

export const readAll = (files) => files.map((file) => fs.readFileSync(file, "utf8")).join("\n");

/** What a run prints, and all the code that it loaded. */
export function runSpied(repo, args, input = "") {
  const [spy, list] = ["spy.cjs", "loaded.json"].map((name) => path.join(repo.top, name));
  const save = `require("fs").writeFileSync(${JSON.stringify(list)}, JSON.stringify(Object.keys(require.cache)))`;
  repo.write(spy, `process.on("exit", () => ${save});`);
  const { stdout } = repo.run(args, { input, env: { NODE_OPTIONS: `--require ${spy}` } });
  return { stdout, code: readAll(JSON.parse(fs.readFileSync(list, "utf8"))) };
}
