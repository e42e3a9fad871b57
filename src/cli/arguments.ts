import { InvalidArgumentError } from "commander";
import { localDay, parseDate, parseDateOrAge } from "../core/dates.js";
import { MemoryError } from "../core/errors.js";
import { parseSection, type Section } from "../core/section.js";

/** Makes a refusal of an argument count as wrong usage. */
function asArgument<T>(parse: (value: string) => T): (value: string) => T {
  return (value) => {
    try {
      return parse(value);
    } catch (error) {
      throw error instanceof MemoryError ? new InvalidArgumentError(error.details.hint) : error;
    }
  };
}

export const sectionArgument: (value: string) => Section = asArgument(parseSection);
export const dateArgument: (value: string) => string = asArgument(parseDate);
export const dayOrAgeArgument: (value: string) => string = asArgument((value) =>
  parseDateOrAge(value, localDay(new Date())),
);

export function countArgument(value: string): number {
  if (/^[1-9]\d*$/.test(value)) return Number(value);
  throw new InvalidArgumentError("Give a whole number above 0.");
}
