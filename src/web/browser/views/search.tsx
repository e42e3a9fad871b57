import type { VNode } from "preact";
import { REASONS } from "../../../core/entry.js";
import { SECTIONS } from "../../../core/section.js";
import type { Listing } from "../../../search/pages.js";
import type { Hit } from "../../../search/search.js";
import { useChoices } from "../address.js";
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
  Select,
  Toggle,
} from "../parts.js";
import { say, useSession } from "../session.js";
import { Details } from "./entry.js";
import { Pager } from "./pager.js";

const TYPING_MS = 60;
const PAUSE_MS = 200;
const SCORE_PARTS = ["words", "neighbours", "meaning", "recency", "priority"] as const;

export function SearchView(): VNode {
  const { state } = useSession();
  const [choices, choose] = useChoices("search");
  const change = (fields: Record<string, string>): void => choose({ ...fields, page: "" });
  const query = choices.get("q") ?? "";
  const section = SECTIONS.find((name) => name === choices.get("section"));
  const reason = REASONS.find((name) => name === choices.get("reason"));
  const [all, oldestFirst] = [choices.has("all"), choices.get("order") === "oldest"];
  const page = Math.max(0, Number.parseInt(choices.get("page")?.slice(0, 9) ?? "", 10) - 1 || 0);

  const isSearch = query.trim() !== "";
  const [call, delay] = isSearch ? (["search", TYPING_MS] as const) : (["archive", 0] as const);
  const input = isSearch ? { query, section, all, page, wordsOnly: true } : { section, reason, oldestFirst, page };
  const first = useAnswer(call, input, state, delay);
  // An embeddings endpoint may be slow, so what the words find shows meanwhile.
  const wantsMeaning = first.isCurrent && first.value?.lacksMeaning;
  const second = useAnswer("search", wantsMeaning ? { query, section, all, page } : undefined, state, PAUSE_MS);
  const { value, refusal, isCurrent } = wantsMeaning && second.isCurrent ? second : first;
  const archived = state.status.archive.entries.toLocaleString(say.locale());
  const lead = state.archiveProblem ? "" : say.searchLead({ count: state.entries.length, archived });
  const empty = !isSearch && (section || reason) ? "filtered" : call;
  return (
    <div class="view narrow">
      <Heading title={say.views.search()} lead={lead} />
      <label class="search-field">
        <Icon name="search" />
        <input
          ref={takeFocus}
          type="search"
          aria-label={say.views.search()}
          placeholder={say.searchPlaceholder()}
          value={query}
          onInput={({ currentTarget }) => change({ q: currentTarget.value })}
          onKeyDown={({ key, isComposing }) => {
            if (key === "Enter" && !isComposing) takeFocus(document.querySelector("[data-row]"));
          }}
        />
      </label>
      <div class="buttons filters">
        <h2 class="muted small" aria-live="polite">
          {!isCurrent ? say.loading() : value?.lacksMeaning ? say.awaitingMeaning() : say.orders[call]()}
        </h2>
        {isSearch ? (
          <Toggle label={say.includeRetired()} value={all} onChange={(to) => change({ all: to ? "1" : "" })} />
        ) : (
          <ArchiveFilters oldestFirst={oldestFirst} reason={reason} onChange={change} />
        )}
        <Select
          label={say.section()}
          value={section}
          options={{
            "": say.allSections(),
            ...Object.fromEntries(SECTIONS.map((name) => [name, getSectionName(name)])),
          }}
          onChange={(to) => change({ section: to })}
        />
      </div>
      {refusal && <RefusalNote refusal={refusal} />}
      {value?.notices.map((notice) => (
        <Note>{notice}</Note>
      ))}
      {value?.hasRetired && (
        <div class="buttons retired small">
          <span class="muted">{say.retiredMatch()}</span>
          <Button label={say.showRetired()} look="quiet" onClick={() => change({ all: "1" })} />
        </div>
      )}
      {value && (
        <ul class="card rows" aria-busy={!isCurrent}>
          {value.rows.map((row, index) => (
            <Result key={`${row.place} ${row.entry.id} ${index}`} row={row} />
          ))}
          {value.rows.length === 0 && (
            <li>
              <Empty icon={call} title={say.empty[empty]()} lead={say.emptyHints[empty]()} />
            </li>
          )}
        </ul>
      )}
      {value && <Pager listing={value} onTurn={(to) => choose({ page: to > 0 ? String(to + 1) : "" })} />}
    </div>
  );
}

interface ArchiveFiltersProps {
  oldestFirst: boolean;
  reason?: string;
  onChange(fields: Record<string, string>): void;
}

const ArchiveFilters = ({ oldestFirst, reason, onChange }: ArchiveFiltersProps): VNode => (
  <>
    <Select
      label={say.order()}
      value={oldestFirst ? "oldest" : ""}
      options={{ "": say.latestFirst(), oldest: say.oldestFirst() }}
      onChange={(order) => onChange({ order })}
    />
    <Select
      label={say.whyArchived()}
      value={reason}
      options={{
        "": say.allReasons(),
        aged: say.places.archive(),
        replaced: getKindName("replaced"),
        removed: getKindName("removed"),
      }}
      onChange={(to) => onChange({ reason: to })}
    />
  </>
);

function Result({ row }: { row: Listing["rows"][number] }): VNode {
  const { write } = useSession();
  const { entry, place, matches, explanation } = row;
  const retired = "reason" in entry && entry.reason !== "aged" ? entry.reason : undefined;
  return (
    <Row id={entry.id} kind="result">
      <div class="stack">
        <Markdown text={entry.text} marker={entry.marker} matches={matches} />
        <div class="details muted">
          <span class={`badge ${retired ?? place}`}>{retired ? getKindName(retired) : say.places[place]()}</span>
          <SectionName section={entry.section} />
          {entry.group && <span>{entry.group}</span>}
          <Details entry={entry} />
        </div>
        {explanation && <Reasons hit={row as Hit} />}
      </div>
      {place === "archive" && (
        <Button
          label={say.restore()}
          icon="undo"
          shortcut="r"
          onClick={() => write("restore", { id: entry.id, seen: entry.text })}
        />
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
