import { MAX_CONTEXT_BYTES } from "../../assistants/assistant.js";
import type { Diagnosis, HostReport } from "../../assistants/doctor/doctor.js";
import type { Finding } from "../../assistants/doctor/finding.js";
import { countEntries, plural } from "../../core/text.js";
import { requireProject } from "../../store/locate.js";
import { type CommonFlags, describe, type Register } from "../command.js";
import { paint, print, printJson } from "../output.js";

export const register: Register = (command) => {
  describe(
    command,
    "Check that the memory reaches your assistants\nRuns each installed hook as its assistant would, and changes nothing.",
    "claude-mem doctor",
  )
    .option("--json", "print JSON")
    .action(async ({ json }: CommonFlags) => {
      const { diagnose } = await import("../../assistants/doctor/doctor.js");
      const diagnosis = await diagnose(requireProject(process.cwd()));
      if (!diagnosis.ok) process.exitCode = 1;
      if (json) printJson(diagnosis);
      else print(formatDiagnosis(diagnosis));
    });
};

function formatFinding({ level, message, fix }: Finding): string {
  const label = paint[({ ok: "green", warning: "yellow", error: "red" } as const)[level]](level.padEnd(8));
  return `  ${label} ${message}${fix ? `\n${" ".repeat(11)}${fix}` : ""}`;
}

function ago(time: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 120) return `${plural(minutes, "minute")} ago`;
  return `${minutes < 48 * 60 ? `${Math.floor(minutes / 60)} hours` : `${Math.floor(minutes / (24 * 60))} days`} ago`;
}

function formatHost({ title, reachesModel, conditions, size, lastInjected, findings }: HostReport): string[] {
  const isUntried = findings.some(({ code }) => code === "hook-untried");
  const verdict = reachesModel ? "would reach" : isUntried ? "may not reach" : "would not reach";
  return [
    "",
    paint.bold(`${title}: the memory ${[`${verdict} the model`, ...(reachesModel ? conditions : [])].join(", ")}`),
    ...(size
      ? [
          `  size     ${countEntries(size.entries)}, about ${size.tokens} tokens with the rule, ${size.bytes} of ${MAX_CONTEXT_BYTES} bytes`,
        ]
      : []),
    `  last     ${lastInjected ? `injected ${ago(lastInjected)}` : "never injected in this copy of the project"}`,
    ...findings.map(formatFinding),
  ];
}

const formatDiagnosis = ({ findings, hosts }: Diagnosis): string =>
  [paint.bold("This project"), ...findings.map(formatFinding), ...hosts.flatMap(formatHost)].join("\n");
