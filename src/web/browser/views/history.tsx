import type { VNode } from "preact";
import { Changes } from "../changes.js";
import { useAnswer } from "../live.js";
import { Button, Empty, Heading, RefusalNote, Row } from "../parts.js";
import { say, useSession } from "../session.js";
import { useAimedTime } from "../writer.js";

const SHOWN_AT_FIRST = 5;
/** What a write did whose record names no entry. */
const WITHOUT_ENTRIES = new Map([
  ["purge", say.noEntries.purge],
  ["check --fix", say.noEntries.fix],
  ["resolve", say.noEntries.resolve],
  ["resolve --fold", say.noEntries.fold],
]);

export function HistoryView(): VNode {
  const { state, write } = useSession();
  const { value: writes, refusal } = useAnswer("history", {}, state);
  const aimAt = useAimedTime(writes);
  const latest = writes?.find(({ undone }) => !undone);
  const days = writes?.map(({ time }) => new Date(time).toLocaleDateString(say.locale(), { dateStyle: "full" })) ?? [];
  return (
    <div class="view narrow">
      <Heading title={say.views.history()} lead={say.historyLead()} />
      {refusal && <RefusalNote refusal={refusal} />}
      {writes?.length === 0 && <Empty isCard icon="history" title={say.historyEmpty()} lead={say.historyHint()} />}
      <ol class="timeline">
        {writes?.flatMap(({ time, command, changes, total, undone }, index) => [
          days[index] !== days[index - 1] && (
            <li class="day" key={days[index]}>
              <h2 class="muted small">{days[index]}</h2>
            </li>
          ),
          <Row key={time} id={time} kind={undone ? "card undone" : "card"}>
            <header class="small">
              <time>{new Date(time).toLocaleTimeString(say.locale(), { timeStyle: "short" })}</time>
              <code>{command}</code>
              {undone && <span class="badge">{say.undone()}</span>}
              {time === latest?.time && command !== "purge" && (
                <Button
                  label={say.undo()}
                  icon="undo"
                  shortcut="u"
                  onClick={() => write("undo", { time: aimAt(time) })}
                />
              )}
            </header>
            {total === 0 && <p class="muted small">{(WITHOUT_ENTRIES.get(command) ?? say.noEntries.other)()}</p>}
            <Changes changes={changes.slice(0, SHOWN_AT_FIRST)} />
            {total > SHOWN_AT_FIRST && (
              <details>
                <summary>{say.andMore({ count: total - SHOWN_AT_FIRST })}</summary>
                <Changes changes={changes.slice(SHOWN_AT_FIRST)} total={total - SHOWN_AT_FIRST} />
              </details>
            )}
          </Row>,
        ])}
      </ol>
    </div>
  );
}
