import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { SECTIONS, type Section } from "../../../core/section.js";
import type { Hit } from "../../../search/search.js";
import type { Listing } from "../../listings.js";
import { Icon } from "../icons.js";
import { takeFocus } from "../keyboard.js";
import { useAnswer } from "../live.js";
import { Markdown } from "../markdown.js";
import { Button, Empty, Heading, Note, RefusalNote, Row, SectionName, Toggle } from "../parts.js";
import { useSession } from "../session.js";
import { useTyped } from "../stored.js";
import { Details } from "./entry.js";

const TYPING_MS = 60;

export function SearchView(): VNode {
  const { state, words } = useSession();
  const [form, setForm] = useTyped<{ query: string; section?: Section; all: boolean }>("search", {
    query: "",
    all: false,
  });
  const [page, setPage] = useState(0);
  const change = (fields: Partial<typeof form>): void => {
    setForm({ ...form, ...fields });
    setPage(0);
  };
  const turn = (step: number): void => {
    setPage(page + step);
    scrollTo(0, 0);
  };
  const isSearch = form.query.trim() !== "";
  const { value, refusal, isCurrent } = useAnswer(
    isSearch ? "search" : "archive",
    { ...form, page },
    state,
    isSearch ? TYPING_MS : 0,
  );
  const archived = state.status.archive.entries;
  return (
    <div class="view narrow">
      <Heading title={words.views.search} lead={words.searchLead(state.entries.length, archived)} />
      <label class="search-field">
        <Icon name="search" />
        <input
          ref={takeFocus}
          type="search"
          aria-label={words.views.search}
          placeholder={words.searchPlaceholder}
          value={form.query}
          onInput={({ currentTarget }) => change({ query: currentTarget.value })}
          onKeyDown={({ key, isComposing }) => {
            if (key === "Enter" && !isComposing) takeFocus(document.querySelector("[data-row]"));
          }}
        />
      </label>
      <div class="buttons filters">
        <h2>{isSearch ? words.bestFirst : words.archiveLatest}</h2>
        {isSearch && (
          <>
            <Toggle label={words.includeRetired} value={form.all} onChange={(all) => change({ all })} />
            <select
              aria-label={words.section}
              value={form.section ?? ""}
              onChange={({ currentTarget }) =>
                change({ section: SECTIONS.find((each) => each === currentTarget.value) })
              }
            >
              <option value="">{words.allSections}</option>
              {SECTIONS.map((section) => (
                <option value={section}>{words.sections[section]}</option>
              ))}
            </select>
          </>
        )}
      </div>
      {refusal && <RefusalNote refusal={refusal} words={words} />}
      {value?.notices.map((notice) => (
        <Note>{notice}</Note>
      ))}
      {value && (
        <ul class="card rows" aria-busy={!isCurrent}>
          {value.rows.map((row, index) => (
            <Result key={`${row.place} ${row.entry.id} ${index}`} row={row} />
          ))}
          {value.rows.length === 0 && (
            <li>
              <Empty icon={isSearch ? "search" : "archive"} title={isSearch ? words.noMatch : words.archiveEmpty}>
                {isSearch ? words.noMatchHint : words.archiveHint}
              </Empty>
            </li>
          )}
        </ul>
      )}
      {value && (page > 0 || value.hasMore) && (
        <div class="buttons pager">
          <Button label={words.previous} disabled={page === 0} onClick={() => turn(-1)} />
          <span class="muted">
            {value.offset + 1}–{value.offset + value.rows.length}
            {!isSearch && ` / ${archived.toLocaleString(words.locale)}`}
          </span>
          <Button label={words.next} disabled={!value.hasMore} onClick={() => turn(1)} />
        </div>
      )}
    </div>
  );
}

function Result({ row }: { row: Listing["rows"][number] }): VNode {
  const { words, write } = useSession();
  const { entry, place, matches, explanation } = row;
  const retired = "reason" in entry && entry.reason !== "aged" ? entry.reason : undefined;
  return (
    <Row id={entry.id} kind="result">
      <div>
        <Markdown text={entry.text} matches={matches} />
        <div class="details">
          <span class={`badge ${retired ?? place}`}>{retired ? words.kinds[retired] : words.places[place]}</span>
          <SectionName section={entry.section} />
          {entry.group && <span>{entry.group}</span>}
          <Details entry={entry} />
        </div>
        {explanation && <Reasons hit={row as Hit} />}
      </div>
      {place === "archive" && (
        <Button label={words.restore} icon="undo" shortcut="r" onClick={() => write("restore", { id: entry.id })} />
      )}
    </Row>
  );
}

function Reasons({ hit: { explanation, score, file, line } }: { hit: Hit }): VNode {
  const { words } = useSession();
  const parts = (["words", "neighbours", "meaning", "recency", "priority"] as const).filter(
    (part) => explanation[part] > 0,
  );
  const figure = (part: (typeof parts)[number]): string =>
    part === "recency" || part === "priority"
      ? `+${(explanation[part] * 100).toFixed(1)}%`
      : explanation[part].toFixed(2);
  return (
    <details class="reasons">
      <summary>{words.why(score.toFixed(2), explanation.terms)}</summary>
      <dl>
        {parts.map((part) => (
          <div>
            <dt>{words.reasons[part]}</dt>
            <dd>{figure(part)}</dd>
          </div>
        ))}
      </dl>
      <code>
        {file}:{line}
      </code>
    </details>
  );
}
