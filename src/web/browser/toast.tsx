import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Change } from "../../core/change.js";
import { isLong } from "../../core/text.js";
import { Button, RefusalNote } from "./parts.js";
import { useSession } from "./session.js";
import type { Words } from "./words/en.js";
import type { WriteName } from "./writer.js";

const SHOWN_MS = 6000;

const isLongNews = ({ kind, entry }: Change): boolean =>
  (kind === "added" || kind === "updated") && entry.section !== "summary" && isLong(entry.text);

function summarize(name: WriteName, changes: readonly Change[], words: Words): string {
  if (name === "undo") return words.undone;
  if (name === "reject") return words.rejected;
  const counts = new Map<Change["kind"], number>();
  for (const { kind } of changes) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  return [...counts].map(([kind, count]) => words.counted(words.kinds[kind], count)).join(" · ") || words.noChange;
}

/** The receipt of the last write. One with notices or a refusal stays until it is dismissed. */
export function Toast(): VNode {
  const { report, dismiss, undo, words } = useSession();
  useEffect(() => {
    const timer = report?.value?.notices.length === 0 ? setTimeout(dismiss, SHOWN_MS) : undefined;
    return () => clearTimeout(timer);
  }, [report]);
  return (
    <div class="toast-place" role="status">
      {report && (
        <div class="toast">
          {report.refusal ? (
            <RefusalNote refusal={report.refusal} words={words} />
          ) : (
            <div>
              <strong>{summarize(report.name, report.value.changes, words)}</strong>
              {report.value.notices.map((notice) => (
                <p class="muted">{notice}</p>
              ))}
              {report.value.changes.some(isLongNews) && <p class="muted">{words.long}</p>}
            </div>
          )}
          {report.value?.time && <Button label={words.undo} icon="undo" onClick={undo} />}
          <Button label={words.close} icon="close" look="icon-only" onClick={dismiss} />
        </div>
      )}
    </div>
  );
}
