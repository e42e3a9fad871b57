import { asList, asObject, type JsonObject } from "../../core/json.js";
import { parseToml, removeTable } from "../../format/toml-edit.js";
import type { Removal } from "../assistant.js";
import { buildTrustKeyPrefix, readTrust } from "./trust.js";

const STATE = ["hooks", "state"];

const listHooks = (file: string, config: JsonObject): { key: string; hook: string }[] =>
  Object.entries(asObject(config.hooks)).flatMap(([event, groups]) =>
    asList(groups).flatMap((group, position) =>
      asList(asObject(group).hooks).map((hook, index) => ({
        key: `${buildTrustKeyPrefix(file, event)}${position}:${index}`,
        hook: JSON.stringify([event, hook]),
      })),
    ),
  );

/** Drops the trust in removed hooks. Those that came after them move up, and so must their records. */
export function removeTrust(given: string, hookFiles: Removal["hookFiles"]): string {
  let text = given;
  const drop = (key: string): void => {
    if (key in readTrust(parseToml(text))) text = removeTable(text, [...STATE, key]);
  };
  for (const { path, before, after } of hookFiles) {
    const remaining = listHooks(path, after);
    for (const { key, hook } of listHooks(path, before)) {
      const kept = remaining[0]?.hook === hook ? remaining.shift() : undefined;
      if (!kept) drop(key);
      else if (kept.key !== key)
        text = text
          .replace(JSON.stringify(key), () => JSON.stringify(kept.key))
          .replace(`'${key}'`, () => `'${kept.key}'`);
    }
  }
  // Codex writes a bare header above the first record.
  const isLast = text !== given && Object.keys(readTrust(parseToml(text))).length === 0;
  return isLast ? removeTable(text, STATE) : text;
}
