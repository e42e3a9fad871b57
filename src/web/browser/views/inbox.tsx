import type { VNode } from "preact";
import { listClearedPaths } from "../../../core/cleared-paths.js";
import type { Entry } from "../../../core/entry.js";
import type { Section } from "../../../core/section.js";
import type { ListedProposal } from "../../../inbox/waiting.js";
import { Former } from "../changes.js";
import { type Draft, findRevision, withDrafts } from "../drafts.js";
import { Editor, type SaveAction } from "../editor.js";
import { Markdown } from "../markdown.js";
import { Button, Empty, getSectionName, Heading, Note, Row, SectionName } from "../parts.js";
import { say, useSession } from "../session.js";
import { Details } from "./entry.js";
import { Paths } from "./paths.js";

export function InboxView(): VNode {
  const { state, drafts, write } = useSession();
  const reworded = drafts.all.filter(({ proposal }) => proposal);
  const rows = withDrafts(state.inbox, reworded, ({ proposal }) => proposal && findRevision(proposal, state.inbox)?.id);
  // One that is being reworded waits for its new text, and another branch's for its own button.
  const ids = rows.flatMap(({ item, draft }) =>
    draft || item.problem || item.warning || item.isElsewhere ? [] : item.id,
  );
  const seen = state.inbox.flatMap((proposal) => listReplacedTexts(proposal, state.entries));
  const acceptAll = (): Promise<void> => write("acceptAll", { ids, seen });
  return (
    <div class="view narrow">
      <Heading title={say.views.inbox()} lead={say.inboxLead()}>
        {ids.length > 1 && <Button label={say.acceptAll({ count: ids.length })} icon="check" onClick={acceptAll} />}
      </Heading>
      {rows.length === 0 ? (
        <Empty isCard icon="inbox" title={say.inboxEmpty()} lead={say.inboxHint()} />
      ) : (
        <ul class="card rows proposals">
          {rows.flatMap(({ item, draft }, index) => {
            const proposal = (item ?? draft?.proposal) as ListedProposal;
            const isFirstRival = item?.rivals && !item.rivals.includes(rows[index - 1]?.item?.id ?? "");
            return [
              isFirstRival && (
                <li key={`rivals ${item.id}`} class="group muted small">
                  {say.rivals({ count: 1 + (item.rivals?.length ?? 0) })}
                </li>
              ),
              <ProposalRow
                key={draft?.key ?? proposal.id}
                proposal={proposal}
                draft={draft}
                isGone={!item}
                index={index}
              />,
            ];
          })}
        </ul>
      )}
    </div>
  );
}

const TIME_FORMAT = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" } as const;
const BADGES = { add: "added", update: "updated", remove: "removed", confirm: "added", summary: "updated" };

function findSection({ operation, current, section }: ListedProposal): Section | undefined {
  if (operation.op === "add") return operation.section;
  return operation.op === "summary" ? "summary" : (current?.section ?? section);
}

/** The texts that accepting it would send to the archive. */
function listReplacedTexts({ operation, current }: ListedProposal, entries: readonly Entry[]): string[] {
  if (operation.op !== "summary") return current ? [current.text] : [];
  return entries.filter(({ section, pinned }) => section === "summary" && !pinned).map(({ text }) => text);
}

/** For a draft whose proposal cannot be accepted any more. One that still waits then leaves the inbox. */
function addInstead(
  { section, text, proposal: started }: Draft,
  proposal: ListedProposal,
  isGone: boolean,
): SaveAction {
  const { id, operation, current, former } = proposal;
  const [entry, given] = [current ?? former ?? started?.current, "text" in operation ? operation : undefined];
  const tags = [...(entry?.tags ?? []), ...(given?.tags ?? [])];
  const input = { section, text, tags, group: entry?.group, paths: given?.paths ?? entry?.paths };
  const label = say.addTo({ section: getSectionName(section) });
  return isGone ? { label, name: "add", input } : { label, name: "acceptAsNew", input: { id, ...input } };
}

interface Props {
  proposal: ListedProposal;
  draft?: Draft;
  isGone: boolean;
  index: number;
}

function ProposalRow({ proposal, draft, isGone, index }: Props): VNode {
  const { state, drafts, write } = useSession();
  const { id, operation, source, time, problem, warning, former, branch, isElsewhere, rivals } = proposal;
  const section = findSection(proposal);
  const seen = listReplacedTexts(proposal, state.entries);
  const text = "text" in operation ? operation.text : undefined;
  const lostPaths = listClearedPaths(operation, proposal.current);
  const accept = (): Promise<void> => write("accept", { id, seen });
  const edit = (): void => drafts.put({ key: id, text: text ?? "", section: section ?? "progress", proposal, index });
  const conflict = (isGone || problem) && (
    <Note>
      <strong>{isGone ? say.decidedMeanwhile() : say.noLongerApplies()}</strong> {!isGone && problem}
    </Note>
  );
  const revision = draft && draft.key !== id && text && (
    <Note>
      <strong>{say.revisedMeanwhile()}</strong>
      <Markdown text={text} />
    </Note>
  );
  return (
    <Row id={id} kind={`proposal stack ${rivals && !isGone ? "rival" : ""}`}>
      <div class="details muted">
        <span class={`badge ${BADGES[operation.op]}`}>{say.proposals[operation.op]()}</span>
        {section && <SectionName section={section} />}
        <span>{source}</span>
        {branch && <span class="branch">{(isElsewhere ? say.onOtherBranch : say.onBranch)({ branch })}</span>}
        <time>{new Date(time).toLocaleString(say.locale(), TIME_FORMAT)}</time>
      </div>
      {(former ? [former.text] : seen).map((old) => (text === "" ? <Markdown text={old} /> : <Former text={old} />))}
      {warning && <Note>{warning}</Note>}
      {draft ? (
        <Editor
          draft={draft}
          original={text ?? ""}
          conflict={conflict || revision}
          ways={[
            conflict
              ? addInstead(draft, proposal, isGone)
              : { label: say.accept(), name: "accept", input: { id, seen, text: draft.text } },
          ]}
        />
      ) : (
        <>
          {text && <Markdown text={text} />}
          {"text" in operation && <Details entry={operation} />}
          {"text" in operation && <Paths paths={operation.paths ?? []} />}
          {lostPaths.length > 0 && <Note>{say.clearsPaths({ paths: lostPaths })}</Note>}
          {conflict}
          <div class="buttons">
            {!problem && <Button label={say.accept()} icon="check" look="primary" shortcut="a" onClick={accept} />}
            {text && <Button label={say.edit()} shortcut="e" onClick={edit} />}
            <Button label={say.reject()} look="quiet" shortcut="r" onClick={() => write("reject", { id })} />
          </div>
        </>
      )}
    </Row>
  );
}
