import { MAX_CONTEXT_BYTES } from "../../assistants/assistant.js";
import type { AssistantReport } from "../../assistants/doctor/doctor.js";
import type { Finding } from "../../assistants/doctor/finding.js";
import { localize } from "../../messages/catalogue.js";
import { doctor as say } from "../../messages/cli-assistants.js";
import { help } from "../../messages/cli-help.js";
import { padEnd } from "../columns.js";
import { type CommonFlags, describe, type Register } from "../command.js";
import { paint, print, printJson } from "../output.js";

const COLOURS = { ok: "green", warning: "yellow", error: "red" } as const;

export const register: Register = (command) => {
  describe(command, say.help(), "claude-mem doctor")
    .option("--json", help.options.json())
    .action(async ({ json }: CommonFlags) => {
      const diagnosis = await (await import("../../assistants/doctor/doctor.js")).diagnose(process.cwd());
      const { ok, findings, hosts } = diagnosis;
      if (!ok) process.exitCode = 1;
      if (json) return printJson(diagnosis);
      print([paint.bold(say.project()), ...findings.map(formatFinding), ...hosts.flatMap(formatReport)].join("\n"));
    });
};

const formatRow = (label: string, text: string, colour = (plain: string): string => plain): string =>
  `  ${colour(padEnd(label, 8))} ${text}`;

function formatFinding({ level, message, fix }: Finding): string {
  const row = formatRow(say.labels[level](), localize(message), paint[COLOURS[level]]);
  return fix ? `${row}\n${formatRow("", localize(fix))}` : row;
}

function describeLastInjection(time: string | null): string {
  if (!time) return say.never();
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60_000);
  const hours = Math.floor(minutes / 60);
  if (minutes < 1) return say.justNow();
  if (hours < 2) return say.minutesAgo({ minutes });
  return hours < 48 ? say.hoursAgo({ hours }) : say.daysAgo({ days: Math.floor(hours / 24) });
}

function describeVerdict({ title, reachesModel, conditions, findings }: AssistantReport): string {
  if (reachesModel) return conditions.length > 0 ? say.reachesIf({ title, conditions }) : say.reaches({ title });
  return findings.some(({ code }) => code === "hook-untried")
    ? say.mayNotReach({ title })
    : say.doesNotReach({ title });
}

function formatReport(report: AssistantReport): string[] {
  const { size, lastInjected, findings } = report;
  return [
    `\n${paint.bold(describeVerdict(report))}`,
    ...(size ? [formatRow(say.labels.size(), say.size({ ...size, limit: MAX_CONTEXT_BYTES }))] : []),
    formatRow(say.labels.last(), describeLastInjection(lastInjected)),
    ...findings.map(formatFinding),
  ];
}
