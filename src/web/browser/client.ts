import type { Calls } from "../calls.js";
import type { Refusal } from "../routes.js";

export type Input<Name extends keyof Calls> = Parameters<Calls[Name]>[1];
export type Output<Name extends keyof Calls> = Awaited<ReturnType<Calls[Name]>>;
export type Answer<T> = { value: T; refusal?: undefined } | { value?: undefined; refusal: Refusal };

export const TOKEN = new URLSearchParams(location.search).get("token");

const OFFLINE: Refusal = {
  code: "offline",
  message: "claude-mem ui has stopped.",
  hint: "Run it again and open the new address. Copy anything that you have typed here first.",
};

export async function ask<Name extends keyof Calls>(name: Name, input: Input<Name>): Promise<Answer<Output<Name>>> {
  try {
    const response = await fetch(`/api/${name}?token=${TOKEN}`, { method: "POST", body: JSON.stringify(input) });
    return response.ok ? { value: await response.json() } : { refusal: await response.json() };
  } catch {
    // Nothing listens, or a new server does that has another token.
    return { refusal: OFFLINE };
  }
}

const RETRY_MS = 1000;

/** Waits until the files may have changed, and returns what to pass next time. */
export const nextChange = (seen: number): Promise<number> =>
  fetch(`/changes?token=${TOKEN}&seen=${seen}`)
    .then((response): Promise<number> => response.json())
    .catch(() => new Promise((resolve) => setTimeout(resolve, RETRY_MS, seen)));
