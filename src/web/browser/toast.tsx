import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Change } from "../../core/change.js";
import { excerpt, isLong } from "../../core/text.js";
import { countChanges } from "./changes.js";
import { Button, IconButton, RefusalNote } from "./parts.js";
import { say, useSession } from "./session.js";
import type { WriteName } from "./writer.js";

const SHOWN_MS = 6000;
/** A receipt of more changes than this only counts them. */
const MOST_NAMED = 2;

const isLongNewEntry = ({ kind, entry }: Change): boolean =>
  (kind === "added" || kind === "updated") && entry.section !== "summary" && isLong(entry.text);

function summarize(name: WriteName, changes: readonly Change[]): string {
  if (name === "undo") return say.undone();
  if (name === "reject") return say.rejected();
  return countChanges(changes) || say.noChange();
}

/** The receipt of the last write. One with notices or a refusal stays until it is dismissed. */
export function Toast(): VNode {
  const { report, dismiss, undo } = useSession();
  useEffect(() => {
    const timer = report?.value?.notices.length === 0 ? setTimeout(dismiss, SHOWN_MS) : undefined;
    return () => clearTimeout(timer);
  }, [report]);
  return (
    <div class="toast-place" role="status">
      {report && (
        <div class="toast card floating">
          {report.refusal ? (
            <RefusalNote refusal={report.refusal} />
          ) : (
            <div>
              <strong>{summarize(report.name, report.value.changes)}</strong>
              {report.value.changes.length <= MOST_NAMED &&
                report.value.changes.map(({ entry }) => <p>{excerpt(entry.text, 60)}</p>)}
              {report.value.notices.map((notice) => (
                <p class="muted">{notice}</p>
              ))}
              {report.value.changes.some(isLongNewEntry) && <p class="muted">{say.long()}</p>}
            </div>
          )}
          {report.value?.time && <Button label={say.undo()} icon="undo" onClick={undo} />}
          <IconButton label={say.close()} icon="close" onClick={dismiss} />
        </div>
      )}
    </div>
  );
}
