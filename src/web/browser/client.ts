import { localize } from "../../messages/catalogue.js";
import { userLanguage } from "../../messages/language.js";
import { say } from "../../messages/web.js";
import type { Calls } from "../calls.js";
import type { Refusal } from "../routes.js";

export type Input<Name extends keyof Calls> = Parameters<Calls[Name]>[1];
export type Output<Name extends keyof Calls> = Awaited<ReturnType<Calls[Name]>>;
export type State = Output<"state">;
export type Answer<T> = { value: T; refusal?: undefined } | { value?: undefined; refusal: Refusal };

export const TOKEN = new URLSearchParams(location.search).get("token");

export async function ask<Name extends keyof Calls>(
  name: Name,
  input: Input<Name>,
  signal?: AbortSignal,
): Promise<Answer<Output<Name>>> {
  try {
    const url = `/api/${name}?token=${TOKEN}&language=${userLanguage()}`;
    const response = await fetch(url, { method: "POST", body: JSON.stringify(input), signal });
    return response.ok ? { value: await response.json() } : { refusal: await response.json() };
  } catch {
    // Nothing listens, or a new server does that has another token.
    const { cause, hint } = say.errors.offline();
    return { refusal: { code: "offline", message: localize(cause), hint: localize(hint) } };
  }
}

const RETRY_MS = 1000;

/** Waits until the files may have changed, and returns what to pass next time. */
export const waitForChange = (seen: number): Promise<number> =>
  fetch(`/changes?token=${TOKEN}&seen=${seen}`)
    .then((response): Promise<number> => response.json())
    .catch(() => new Promise((resolve) => setTimeout(resolve, RETRY_MS, seen)));
