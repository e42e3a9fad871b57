// Dependencies are bundled, so their licences ship with the bundle.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** For packages that are published without a licence file. */
const SUPPLIED = fileURLToPath(new URL("licences", import.meta.url));

function readNotice(folder) {
  const { name, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const own = readdirSync(folder).filter((entry) => /^(?:licen[cs]e|copying)/i.test(entry));
  const supplied = `${name.replace("/", "+")}.txt`;
  const files =
    own.length > 0 ? own.map((entry) => join(folder, entry)) : [join(SUPPLIED, supplied)].filter(existsSync);
  const text = files.map((file) => readFileSync(file, "utf8")).join("\n");
  if (!text.trim()) throw new Error(`${name} is bundled without its licence. Put it in scripts/licences/${supplied}.`);
  return `${name} (${license})\n\n${text}`;
}

/** The licence of each package that one of the bundled `inputs` belongs to. Throws if one is missing. */
export function collectLicences(inputs) {
  const packages = new Set(inputs.flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  return [...packages].sort().map(readNotice).join("\n\n");
}
