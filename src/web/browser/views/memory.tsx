import type { VNode } from "preact";
import { SECTIONS, type Section } from "../../../core/section.js";
import { withDrafts } from "../drafts.js";
import { Markdown, Title } from "../markdown.js";
import { Button, getSectionName, Heading, IconButton, SectionName } from "../parts.js";
import { say, useSession } from "../session.js";
import { BlockPreview } from "./context.js";
import { EntryEditor, EntryRow } from "./entry.js";
import { Gauge } from "./gauge.js";

export function MemoryView(): VNode {
  const { state, drafts } = useSession();
  const add = (section: Section): void => {
    const key = `new ${section}`;
    // An entry without a group goes above the first `###` heading.
    const index = state.entries.filter((entry) => entry.section === section && !entry.group).length;
    const open = document.querySelector<HTMLElement>(`[data-row="${key}"] textarea`);
    if (open) open.focus();
    else drafts.put({ key, section, text: "", index });
  };
  const count = say.entries({ count: state.entries.length });
  const findFocusedSection = (): Section =>
    SECTIONS.find((section) => document.activeElement?.closest(`[data-section=${section}]`)) ?? "conventions";
  return (
    <div class="view with-aside">
      <div>
        <Heading title={say.views.memory()} lead={`${count} · ${state.status.file}`}>
          <Button
            label={say.newEntry()}
            icon="add"
            look="primary"
            shortcut="n"
            onClick={() => add(findFocusedSection())}
          />
        </Heading>
        {state.preamble && (
          <section class="preamble muted" aria-label={say.preamble()}>
            <Markdown text={state.preamble} />
          </section>
        )}
        {SECTIONS.map((section) => (
          <SectionCard section={section} onAdd={() => add(section)} />
        ))}
      </div>
      <aside>
        <Gauge />
        <BlockPreview />
      </aside>
    </div>
  );
}

function SectionCard({ section, onAdd }: { section: Section; onAdd(): void }): VNode {
  const { state, drafts } = useSession();
  const entries = state.entries.filter((entry) => entry.section === section);
  const ownDrafts = drafts.all.filter((draft) => draft.section === section && !draft.proposal);
  const rows = withDrafts(entries, ownDrafts);
  const groups = rows.map(({ item, draft }) => (item ?? draft)?.group);
  return (
    <section class="section" data-section={section} aria-label={getSectionName(section)}>
      <header class="small">
        <h2>
          <SectionName section={section} />
        </h2>
        <span class="muted">{entries.length}</span>
        <IconButton label={say.addTo({ section: getSectionName(section) })} icon="add" onClick={onAdd} />
      </header>
      <ul class="card rows">
        {rows.length === 0 && <li class="row muted">{say.hints[section]()}</li>}
        {rows.flatMap(({ item, draft }, index) => [
          groups[index] && groups[index] !== groups[index - 1] && (
            <li class="group" key={`group ${index}`}>
              <h3 class="muted tiny">
                <Title text={groups[index]} />
              </h3>
            </li>
          ),
          draft ? (
            <EntryEditor key={`draft ${draft.key}`} draft={draft} />
          ) : (
            <EntryRow key={item.id} entry={item} index={index} />
          ),
        ])}
      </ul>
    </section>
  );
}
