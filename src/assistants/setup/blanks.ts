// Removing our entries also removes the objects and lists that they leave empty. Those that were empty before `setup`
// are noted, so that `setup --remove` gives the file back as it was.
import { asObject } from "../../core/json.js";
import { readTextAt, removeAt, replaceTextAt } from "../../format/json-edit.js";
import { readText } from "../../store/files.js";
import { readSetupNote, type SetupNote } from "../../store/setup-notes.js";
import type { Setup } from "../assistant.js";
import type { ConfigFile } from "./config-file.js";
import { emptyConfig } from "./registration.js";

/** Takes our entries out of a text. */
type Remove = (text: string) => string;

const isBlank = (value: unknown): boolean => ["{}", "[]"].includes(JSON.stringify(value));

/** What to note of a file that is about to become `after`, if removing our entries would not give it back. */
export function findBlanks(setup: Setup, file: ConfigFile, after: string, remove: Remove): SetupNote | undefined {
  const { path, text, values } = file;
  const isFirstSetup = file.exists && remove(text) === text;
  if (!isFirstSetup) return undefined;
  const rest = remove(after);
  const note: SetupNote = rest === emptyConfig(path) ? { text: readText(file.realPath, { label: file.label }) } : {};
  if (rest === text || !path.endsWith(".json")) return note.text === undefined ? undefined : note;
  const blanks = [
    ...Object.entries(values).map(([key, value]) => ({ keys: [key], value })),
    ...Object.entries(asObject(values.hooks)).map(([event, value]) => ({ keys: ["hooks", event], value })),
  ]
    .filter(({ value }) => isBlank(value))
    .map(({ keys }) => ({ keys, text: readTextAt(text, keys) ?? "" }));
  const addedKeys = Object.keys(setup.hooksFileKeys ?? {}).filter(
    (key) => !(key in values) && readTextAt(after, [key]),
  );
  return { ...note, blanks, addedKeys };
}

/** The file's text without our entries. Undefined if nothing else is left, and it was not there before. */
export function removeKeepingBlanks({ path, realPath, text }: ConfigFile, remove: Remove): string | undefined {
  const rest = remove(text);
  if (rest === text) return text;
  const { text: original, blanks = [], addedKeys = [] } = readSetupNote(realPath) ?? {};
  const emptied = blanks
    .filter(({ keys }) => readTextAt(rest, keys) === undefined)
    .reduce((now, blank) => replaceTextAt(now, blank.keys, blank.text), text);
  const after = addedKeys.reduce((now, key) => removeAt(now, [key]), remove(emptied));
  return after === emptyConfig(path) ? original : after;
}
