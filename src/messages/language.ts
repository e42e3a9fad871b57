export const LANGUAGES = ["en", "zh"] as const;
export type Language = (typeof LANGUAGES)[number];

let detect = (): Language => "en";
let detected: Language | undefined;

/** Each entry point says how to find the user's language. It is asked only once there is something to say. */
export function detectLanguageWith(detector: () => Language): void {
  detect = detector;
  detected = undefined;
}

/** The language of messages for people. Text for a model follows the memory's language instead. */
export function userLanguage(): Language {
  if (!detected) {
    // An error in the settings is itself a message, and must not ask again.
    detected = "en";
    detected = detect();
  }
  return detected;
}
