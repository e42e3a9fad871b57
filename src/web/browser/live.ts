import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { userLanguage } from "../../messages/language.js";
import type { Calls } from "../calls.js";
import type { Refusal } from "../routes.js";
import { type Answer, ask, type Input, type Output, type State, waitForChange } from "./client.js";

export interface Live {
  /** The last that could be read. */
  state?: State;
  /** Why there is no newer one. */
  failure?: Refusal;
  refresh(): Promise<void>;
}

/** The memory, following the disk. */
export function useLive(): Live {
  const [live, setLive] = useState<Omit<Live, "refresh">>({});
  const shown = useRef("");
  const queue = useRef(Promise.resolve());

  // One at a time, so that a slow answer never replaces a newer one.
  const refresh = useCallback(() => {
    queue.current = queue.current.then(async () => {
      const revision = await ask("revision", {});
      const latest = JSON.stringify([revision, userLanguage()]);
      if (latest === shown.current) return;
      shown.current = latest;
      const { value, refusal } = revision.refusal ? revision : await ask("state", {});
      if (refusal && !revision.refusal) shown.current = "";
      setLive(({ state }) => ({ state: value ?? state, failure: refusal }));
    });
    return queue.current;
  }, []);

  useEffect(() => {
    // This lasts as long as the page does.
    void (async () => {
      for (let seen = 0; ; seen = await waitForChange(seen)) {
        await refresh();
        // Browsers allow a server only a few connections, so a hidden tab holds none.
        if (document.hidden)
          await new Promise((wake) => document.addEventListener("visibilitychange", wake, { once: true }));
      }
    })();
    // Stale paths also depend on the project's other files, which the revision doesn't cover.
    addEventListener("focus", () => {
      shown.current = "";
      void refresh();
    });
  }, [refresh]);

  return { ...live, refresh };
}

/** The answer to a question, asked again when `state` changes. The last one stays until the next is in. */
export function useAnswer<Name extends keyof Calls>(
  name: Name,
  input: Input<Name> | undefined,
  state: State,
  delay = 0,
): Partial<Answer<Output<Name>>> & { isCurrent: boolean } {
  const question = input && JSON.stringify([name, input]);
  const [last, setLast] = useState<{ question: string; answer: Answer<Output<Name>> }>();
  useEffect(() => {
    if (!input || !question) return setLast(undefined);
    // Browsers allow a server only a few connections, so questions that nobody waits for must not hold them.
    const asking = new AbortController();
    const timer = setTimeout(async () => {
      const answer = await ask(name, input, asking.signal);
      if (!asking.signal.aborted) setLast({ question, answer });
    }, delay);
    return () => {
      asking.abort();
      clearTimeout(timer);
    };
  }, [question, state]);
  return { ...(question ? last?.answer : undefined), isCurrent: last?.question === question };
}
