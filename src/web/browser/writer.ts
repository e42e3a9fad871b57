import { useEffect, useRef, useState } from "preact/hooks";
import type { Outcome } from "../../write/outcome.js";
import type { Calls } from "../calls.js";
import type { Refusal } from "../routes.js";
import { type Answer, ask, type Input, type Output } from "./client.js";
import { keepFocus } from "./keyboard.js";

export type WriteName = { [Name in keyof Calls]: Output<Name> extends Outcome ? Name : never }[keyof Calls];
export type Report = Answer<Outcome> & { name: WriteName };

interface Handlers {
  onDone?(): void;
  /** Without it, a refusal is reported like any outcome. */
  onRefusal?(refusal: Refusal): void;
}

export interface Writer {
  write<Name extends WriteName>(name: Name, input: Input<Name>, handlers?: Handlers): Promise<void>;
  /** Takes back this page's own latest write, if it has made one. */
  undo?(): void;
  report?: Report;
  dismiss(): void;
}

export function useWriter(refresh: () => Promise<void>): Writer {
  const [report, setReport] = useState<Report>();
  const [own, setOwn] = useState<string[]>([]);
  const running = useRef(new Set<string>());

  const write: Writer["write"] = async (name, input, { onDone, onRefusal } = {}) => {
    // A double click asks once.
    const request = JSON.stringify([name, input]);
    if (running.current.has(request)) return;
    running.current.add(request);
    await keepFocus(async () => {
      const answer = (await ask(name, input)) as Answer<Outcome>;
      const { value, refusal } = answer;
      await refresh();
      if (value) onDone?.();
      if (refusal && onRefusal) onRefusal(refusal);
      else setReport({ ...answer, name });
      // An undo is tried once: if it is refused, that write is no longer the page's to take back.
      const undone = "time" in input ? input.time : undefined;
      setOwn((times) => [...times.filter((time) => time !== undone), ...(value?.time ? [value.time] : [])]);
      return value?.changes[0]?.entry.id;
    });
    running.current.delete(request);
  };
  const time = own.at(-1);
  const undo = time ? () => void write("undo", { time }) : undefined;
  return { write, undo, report, dismiss: () => setReport(undefined) };
}

/** How long it takes to notice that a list has changed. */
const NOTICE_MS = 1500;

/**
 * Gives the time to send with a click on a write's Undo. A write that has only just appeared has taken the place of
 * the one that the user aimed at, so the time is that one's, and the server refuses it.
 */
export function useAimedTime(writes?: readonly { time: string }[]): (clicked: string) => string {
  const newest = writes && (writes[0]?.time ?? "");
  const noticed = useRef(newest);
  noticed.current ??= newest;
  useEffect(() => {
    const timer = setTimeout(() => {
      noticed.current = newest;
    }, NOTICE_MS);
    return () => clearTimeout(timer);
  }, [newest]);
  return (clicked) => (noticed.current !== undefined && noticed.current < clicked ? noticed.current : clicked);
}
