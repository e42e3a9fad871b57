// Synchronous code cannot use import(), so a hook would carry files that few of its runs call. In a bundle that names
// such a file as rare, its functions are imported at their first call. link.js turns `import(…).now` into a require.
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";

const IMPORT = /^import \{([^}]*)\} from "(\.[^"]+)\.js";/gm;

const isFunction = (source, name) =>
  new RegExp(`^export (?:(?:async )?function ${name}\\b|const ${name} = (?:async )?[(<])`, "m").test(source);

/** The source of the file at `path`. An import that also takes a value or a class from a `rare` file stays as it is. */
export function readWithLateFunctions(path, rare) {
  return readFileSync(path, "utf8").replace(IMPORT, (statement, list, target, at) => {
    const file = resolve(dirname(path), `${target}.ts`);
    if (!rare.has(file)) return statement;
    const names = list.split(",").flatMap((name) => (/^\s*(?:type |$)/.test(name) ? [] : name.trim()));
    if (!names.every((name) => isFunction(readFileSync(file, "utf8"), name))) return statement;
    const load = `(late${at} ??= import("${target}.js").now)`;
    return `let late${at};${names.map((name) => `const ${name} = (...values) => ${load}.${name}(...values);`).join("")}`;
  });
}
