import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ReceivedText } from "../../../assistants/received.js";
import type { WorkHit } from "../../../context/recall-work.js";
import { useAnswer } from "../live.js";
import { Markdown } from "../markdown.js";
import { Note, RefusalNote, Segments } from "../parts.js";
import { say, useSession } from "../session.js";
import { usePreference, useTyped } from "../stored.js";

const TYPING_MS = 250;

/** What the hooks send. The personal memory has no project, and so no assistants of its own. */
export function Assistants(): VNode | null {
  const { state } = useSession();
  const { value: all, refusal } = useAnswer("received", state.project ? {} : undefined, state);
  const [host, setHost] = usePreference("assistant", "");
  if (!state.project) return null;
  const chosen = all?.find((each) => each.host === host) ?? all?.[0];
  return (
    <section class="card panel stack assistants small" aria-label={say.assistants.title()}>
      <h2>{say.assistants.title()}</h2>
      {refusal && <RefusalNote refusal={refusal} />}
      {all?.length === 0 && <p class="muted">{say.assistants.none()}</p>}
      {all && chosen && (
        <>
          <div class="buttons">
            <Segments value={chosen.host} options={all.map(({ host, title }) => [host, title])} onChange={setHost} />
          </div>
          <Opening received={chosen} />
        </>
      )}
      {all && <Trial host={chosen?.host} />}
    </section>
  );
}

function Opening({ received }: { received: ReceivedText }): VNode {
  const { entries, bytes, maxBytes, loadedEntries, loadedFiles, omitted, text } = received;
  const format = (count: number): string => count.toLocaleString(say.locale());
  return (
    <div>
      <p>{say.assistants.start({ count: entries, bytes: format(bytes), maxBytes: format(maxBytes) })}</p>
      {loadedEntries > 0 && <p class="muted">{say.assistants.loaded({ count: loadedEntries, files: loadedFiles })}</p>}
      {omitted > 0 && <Note>{say.leftOut({ count: omitted })}</Note>}
      <details>
        <summary>{say.assistants.text()}</summary>
        <pre>{text}</pre>
      </details>
    </div>
  );
}

const TrialHit = ({ hit, isHeld }: { hit: WorkHit; isHeld?: boolean }): VNode => (
  <li class="change">
    <span class={`badge ${isHeld ? "" : "added"}`}>{isHeld ? say.trial.held() : say.trial.recalled()}</span>
    <div>
      <Markdown text={hit.entry.text} />
    </div>
    <span class="muted tiny">{say.places[hit.place]()}</span>
  </li>
);

function Trial({ host }: { host?: string }): VNode {
  const { state } = useSession();
  const [kind, setKind] = useState<"prompt" | "file">("prompt");
  const [texts, setTexts] = useTyped("trial", { prompt: "", file: "" });
  const text = texts[kind];
  const question = text.trim() ? { kind, text, host } : undefined;
  const { value, refusal, isCurrent } = useAnswer("trial", question, state, TYPING_MS);
  return (
    <>
      <div class="buttons trial-heading">
        <h2>{say.trial.title()}</h2>
        <Segments
          value={kind}
          options={[
            ["prompt", say.trial.kinds.prompt()],
            ["file", say.trial.kinds.file()],
          ]}
          onChange={setKind}
        />
        <span class="muted">{say.trial.lead()}</span>
      </div>
      <input
        type="search"
        aria-label={say.trial.fields[kind]()}
        placeholder={say.trial.fields[kind]()}
        value={text}
        onInput={({ currentTarget }) => setTexts({ ...texts, [kind]: currentTarget.value })}
      />
      {refusal && <RefusalNote refusal={refusal} />}
      {value && (
        <div class="trial" role="status" aria-busy={!isCurrent}>
          {value.notices.map((notice) => (
            <Note>{notice}</Note>
          ))}
          {value.recalled.length + value.notices.length === 0 && <p class="muted">{say.trial.nothing()}</p>}
          <ul>
            {value.recalled.map((hit) => (
              <TrialHit hit={hit} />
            ))}
            {value.held.map((hit) => (
              <TrialHit hit={hit} isHeld />
            ))}
          </ul>
        </div>
      )}
    </>
  );
}
