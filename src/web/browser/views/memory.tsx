import type { VNode } from "preact";
import { SECTIONS, type Section } from "../../../core/section.js";
import { withDrafts } from "../drafts.js";
import { Button, Heading, SectionName } from "../parts.js";
import { useSession } from "../session.js";
import { BlockPreview } from "./context.js";
import { EntryEditor, EntryRow } from "./entry.js";
import { Gauge } from "./gauge.js";

export function MemoryView(): VNode {
  const { state, words, drafts } = useSession();
  const add = (section: Section): void => {
    const key = `new ${section}`;
    if (drafts.all.some((draft) => draft.key === key))
      document.querySelector<HTMLElement>(`[data-row="${key}"] textarea`)?.focus();
    // An entry without a group goes above the first `###` heading.
    else
      drafts.put({
        key,
        section,
        text: "",
        index: state.entries.filter((entry) => entry.section === section && !entry.group).length,
      });
  };
  const focusedSection = (): Section =>
    SECTIONS.find((section) => document.activeElement?.closest(`[data-section=${section}]`)) ?? "conventions";
  return (
    <div class="view with-aside">
      <div>
        <Heading title={words.views.memory} lead={`${words.entries(state.entries.length)} · ${state.status.file}`}>
          <Button label={words.newEntry} icon="add" look="primary" shortcut="n" onClick={() => add(focusedSection())} />
        </Heading>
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
  const { state, words, drafts } = useSession();
  const entries = state.entries.filter((entry) => entry.section === section);
  const rows = withDrafts(
    entries,
    drafts.all.filter((draft) => draft.section === section && !draft.candidate),
  );
  const groups = rows.map(({ item, draft }) => (item ?? draft)?.group);
  return (
    <section class="section" data-section={section} aria-label={words.sections[section]}>
      <header>
        <h2>
          <SectionName section={section} />
        </h2>
        <span class="muted">{entries.length}</span>
        <Button label={words.addTo(words.sections[section])} icon="add" look="icon-only" onClick={onAdd} />
      </header>
      <ul class="card rows">
        {rows.length === 0 && <li class="row muted">{words.hints[section]}</li>}
        {rows.flatMap(({ item, draft }, index) => [
          groups[index] && groups[index] !== groups[index - 1] && (
            <li class="group" key={`group ${index}`}>
              <h3>{groups[index]?.replace(/\*\*|`/g, "")}</h3>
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
