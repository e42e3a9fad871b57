import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { SECTIONS, type Section } from "../../../core/section.js";
import type { Listing } from "../../../search/pages.js";
import type { Hit } from "../../../search/search.js";
import { Icon } from "../icons.js";
import { takeFocus } from "../keyboard.js";
import { useAnswer } from "../live.js";
import { Markdown } from "../markdown.js";
import {
  Button,
  Empty,
  getKindName,
  getSectionName,
  Heading,
  Note,
  RefusalNote,
  Row,
  SectionName,
  Toggle,
} from "../parts.js";
import { say, useSession } from "../session.js";
import { useTyped } from "../stored.js";
import { Details } from "./entry.js";

const TYPING_MS = 60;
const SCORE_PARTS = ["words", "neighbours", "meaning", "recency", "priority"] as const;

export function SearchView(): VNode {
  const { state } = useSession();
  const [form, setForm] = useTyped<{ query: string; section?: Section; all: boolean }>("search", {
    query: "",
    all: false,
  });
  const [page, setPage] = useState(0);
  const change = (fields: Partial<typeof form>): void => {
    setForm({ ...form, ...fields });
    setPage(0);
  };
  const turnPage = (step: number): void => {
    setPage(page + step);
    scrollTo(0, 0);
  };
  const isSearch = form.query.trim() !== "";
  const [call, delay] = isSearch ? (["search", TYPING_MS] as const) : (["archive", 0] as const);
  const { value, refusal, isCurrent } = useAnswer(call, { ...form, page }, state, delay);
  const archived = state.status.archive.entries.toLocaleString(say.locale());
  return (
    <div class="view narrow">
      <Heading title={say.views.search()} lead={say.searchLead({ count: state.entries.length, archived })} />
      <label class="search-field">
        <Icon name="search" />
        <input
          ref={takeFocus}
          type="search"
          aria-label={say.views.search()}
          placeholder={say.searchPlaceholder()}
          value={form.query}
          onInput={({ currentTarget }) => change({ query: currentTarget.value })}
          onKeyDown={({ key, isComposing }) => {
            if (key === "Enter" && !isComposing) takeFocus(document.querySelector("[data-row]"));
          }}
        />
      </label>
      <div class="buttons filters">
        <h2 class="muted small">{say.orders[call]()}</h2>
        {isSearch && (
          <>
            <Toggle label={say.includeRetired()} value={form.all} onChange={(all) => change({ all })} />
            <select
              aria-label={say.section()}
              value={form.section ?? ""}
              onChange={({ currentTarget }) => change({ section: (currentTarget.value as Section) || undefined })}
            >
              <option value="">{say.allSections()}</option>
              {SECTIONS.map((section) => (
                <option value={section}>{getSectionName(section)}</option>
              ))}
            </select>
          </>
        )}
      </div>
      {refusal && <RefusalNote refusal={refusal} />}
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
              <Empty icon={call} title={say.empty[call]()} lead={say.emptyHints[call]()} />
            </li>
          )}
        </ul>
      )}
      {value && (page > 0 || value.hasMore) && (
        <div class="buttons pager small">
          <Button label={say.previous()} disabled={page === 0} onClick={() => turnPage(-1)} />
          <span class="muted">
            {value.offset + 1}–{value.offset + value.rows.length}
            {!isSearch && ` / ${archived}`}
          </span>
          <Button label={say.next()} disabled={!value.hasMore} onClick={() => turnPage(1)} />
        </div>
      )}
    </div>
  );
}

function Result({ row }: { row: Listing["rows"][number] }): VNode {
  const { write } = useSession();
  const { entry, place, matches, explanation } = row;
  const retired = "reason" in entry && entry.reason !== "aged" ? entry.reason : undefined;
  return (
    <Row id={entry.id} kind="result">
      <div class="stack">
        <Markdown text={entry.text} matches={matches} />
        <div class="details muted">
          <span class={`badge ${retired ?? place}`}>{retired ? getKindName(retired) : say.places[place]()}</span>
          <SectionName section={entry.section} />
          {entry.group && <span>{entry.group}</span>}
          <Details entry={entry} />
        </div>
        {explanation && <Reasons hit={row as Hit} />}
      </div>
      {place === "archive" && (
        <Button label={say.restore()} icon="undo" shortcut="r" onClick={() => write("restore", { id: entry.id })} />
      )}
    </Row>
  );
}

function Reasons({ hit: { explanation, score, file, line } }: { hit: Hit }): VNode {
  const { terms } = explanation;
  const parts = SCORE_PARTS.filter((part) => explanation[part] > 0);
  const formatPart = (part: (typeof parts)[number]): string =>
    part === "recency" || part === "priority"
      ? `+${(explanation[part] * 100).toFixed(1)}%`
      : explanation[part].toFixed(2);
  return (
    <details class="reasons muted">
      <summary>{(terms.length > 0 ? say.matched : say.score)({ score: score.toFixed(2), terms })}</summary>
      <dl>
        {parts.map((part) => (
          <div>
            <dt>{say.reasons[part]()}</dt>
            <dd>{formatPart(part)}</dd>
          </div>
        ))}
      </dl>
      <code>
        {file}:{line}
      </code>
    </details>
  );
}
