import { InvalidArgumentError } from "commander";
import { localDay, parseDateOrAge } from "../core/dates.js";
import { help } from "../messages/cli-help.js";

export const dayOrAgeArgument = (value: string): string => parseDateOrAge(value, localDay(new Date()));

export function countArgument(value: string): number {
  if (/^[1-9]\d*$/.test(value)) return Number(value);
  throw new InvalidArgumentError(help.usage.count());
}
