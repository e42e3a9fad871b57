// A start counts the live entries in the assistant's own files as seen. Aged ones are many, so each is looked for in
// those files only when it is about to be recalled.
import type { Entry } from "../../core/entry.js";
import type { Assistant } from "../assistant.js";

export type LoadedTest = (hit: { entry: Entry; place: string }) => Promise<boolean>;

/** Tests whether an aged entry stands in the files that `assistant` loaded when it started in `folder`. */
export function makeLoadedTest(assistant: Assistant, folder: string): LoadedTest {
  let standsIn: ((entry: Entry) => boolean) | undefined;
  return async ({ entry, place }) => {
    if (!folder || place !== "archive") return false;
    const { makeStandsInTest } = await import("../../core/stands-in.js");
    standsIn ??= makeStandsInTest(assistant.listLoadedFiles(folder).map(({ text }) => text));
    return standsIn(entry);
  };
}
