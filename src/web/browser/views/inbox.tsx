import type { VNode } from "preact";
import type { Entry } from "../../../core/entry.js";
import type { Section } from "../../../core/section.js";
import type { Pending } from "../../../inbox/inbox.js";
import { Former } from "../changes.js";
import { type Draft, withDrafts } from "../drafts.js";
import { asNewEntry, Editor } from "../editor.js";
import { Markdown } from "../markdown.js";
import { Button, Empty, Heading, Note, Row, SectionName } from "../parts.js";
import { useSession } from "../session.js";
import { Details } from "./entry.js";

export function InboxView(): VNode {
  const { state, words, drafts, write } = useSession();
  const rows = withDrafts(
    state.inbox,
    drafts.all.filter(({ candidate }) => candidate),
  );
  // One that is being reworded waits for its new text.
  const ids = rows.flatMap(({ item, draft }) => (draft || item.problem ? [] : item.id));
  const seen = state.inbox.flatMap((candidate) => replacedBy(candidate, state.entries));
  return (
    <div class="view narrow">
      <Heading title={words.views.inbox} lead={words.inboxLead}>
        {ids.length > 1 && (
          <Button label={words.acceptAll(ids.length)} icon="check" onClick={() => write("acceptAll", { ids, seen })} />
        )}
      </Heading>
      {rows.length === 0 ? (
        <div class="card">
          <Empty icon="inbox" title={words.inboxEmpty}>
            {words.inboxHint}
          </Empty>
        </div>
      ) : (
        <ul class="card rows">
          {rows.map(({ item, draft }, index) => {
            const candidate = (item ?? draft?.candidate) as Pending;
            return <CandidateRow key={candidate.id} candidate={candidate} draft={draft} isGone={!item} index={index} />;
          })}
        </ul>
      )}
    </div>
  );
}

const BADGES = { add: "added", update: "updated", remove: "removed", summary: "updated" };

const sectionOf = ({ operation, current }: Pending): Section | undefined =>
  operation.op === "add" ? operation.section : operation.op === "summary" ? "summary" : current?.section;

/** The texts that accepting it would send to the archive. */
function replacedBy({ operation, current }: Pending, entries: readonly Entry[]): string[] {
  if (operation.op !== "summary") return current ? [current.text] : [];
  return entries.filter(({ section, pinned }) => section === "summary" && !pinned).map(({ text }) => text);
}

interface Props {
  candidate: Pending;
  draft?: Draft;
  isGone: boolean;
  index: number;
}

function CandidateRow({ candidate, draft, isGone, index }: Props): VNode {
  const { state, words, drafts, write } = useSession();
  const { id, operation, source, time, problem } = candidate;
  const section = sectionOf(candidate);
  const seen = replacedBy(candidate, state.entries);
  const text = "text" in operation ? operation.text : undefined;
  const obstacle = (isGone || problem) && (
    <Note>
      <strong>{isGone ? words.decidedMeanwhile : words.noLongerApplies}</strong> {!isGone && problem}
    </Note>
  );
  return (
    <Row id={id} kind="candidate">
      <div class="details">
        <span class={`badge ${BADGES[operation.op]}`}>{words.proposals[operation.op]}</span>
        {section && <SectionName section={section} />}
        <span>{source}</span>
        <time>
          {new Date(time).toLocaleString(words.locale, {
            month: "short",
            day: "numeric",
            hour: "numeric",
            minute: "2-digit",
          })}
        </time>
      </div>
      {seen.map((former) => (
        <Former text={former} />
      ))}
      {draft ? (
        <Editor
          draft={draft}
          original={text ?? ""}
          conflict={obstacle}
          ways={[
            obstacle
              ? asNewEntry(draft, words.addTo(words.sections[draft.section]))
              : { label: words.accept, name: "accept", input: { id, seen, text: draft.text } },
          ]}
        />
      ) : (
        <>
          {text && <Markdown text={text} />}
          {operation.op !== "remove" && <Details entry={operation} />}
          {obstacle}
          <div class="buttons">
            {!problem && (
              <Button
                label={words.accept}
                icon="check"
                look="primary"
                shortcut="a"
                onClick={() => write("accept", { id, seen })}
              />
            )}
            {text && (
              <Button
                label={words.edit}
                shortcut="e"
                onClick={() => drafts.put({ key: id, text, section: section ?? "progress", candidate, index })}
              />
            )}
            <Button label={words.reject} look="quiet" shortcut="r" onClick={() => write("reject", { id })} />
          </div>
        </>
      )}
    </Row>
  );
}
