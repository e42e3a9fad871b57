import { lintSource } from "@secretlint/core";
import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import type { Secret } from "./patterns.js";
import { isPlaceholder } from "./values.js";

// Disable comments would let a model's reply switch the check off. Our own rule for URLs knows placeholders.
const LEFT_OUT = /filter-comments|basicauth|database-connection-string/;
const config = {
  rules: rules.filter(({ meta }) => !LEFT_OUT.test(meta.id)).map((rule) => ({ id: rule.meta.id, rule })),
};

/** Some rules report a range that stops inside the secret, and masking must cover all of it. */
const endOfWord = (text: string, at: number): number =>
  at + (/^[\w/+=-]*/.exec(text.slice(at, at + 200))?.[0].length ?? 0);

export async function findBySecretlint(text: string): Promise<Secret[]> {
  // Its rules need a boundary around a token, and Chinese text has no spaces.
  const content = text.replace(/[^\0-\x7f]/g, " ");
  const source = { content, filePath: "memory.md", ext: ".md", contentType: "text" } as const;
  const { messages } = await lintSource({ source, options: { config, noPhysicFilePath: true } } as Parameters<
    typeof lintSource
  >[0]);
  return messages
    .map(({ ruleId, range: [start, end] }) => ({
      kind: `a credential for ${ruleId.replace(/.*rule-/, "")}`,
      start,
      end: endOfWord(content, end),
    }))
    .filter(({ start, end }) => !isPlaceholder(text.slice(start, Math.min(end, start + 60))));
}
