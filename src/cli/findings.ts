import type { FileFinding } from "../check/check.js";
import { say } from "../messages/cli-check.js";
import { paint } from "./output.js";

/** One line, in the form that editors and CI read. */
export function formatFinding({ file, line, severity, message }: FileFinding): string {
  const colour = { error: paint.red, warning: paint.yellow, note: paint.dim }[severity];
  return say.finding({ file, line, label: colour(say[severity]()), message });
}
