import type { VNode } from "preact";
import { SECTIONS } from "../../../core/section.js";
import { Note, SectionName } from "../parts.js";
import { say, useSession } from "../session.js";

const UNITS = ["lines", "tokens"] as const;

/** Warns before `text` is saved in the place of `former`. Nothing ages while there are change files. */
export function OverflowWarning({ text, former }: { text: string; former?: string }): VNode | null {
  const { lines, maxLines, changeFiles } = useSession().state.status;
  const countLines = (source = ""): number => (source.trim() ? source.trim().split("\n").length : 0);
  const isOver = changeFiles === 0 && lines + countLines(text) - countLines(former) > maxLines;
  return isOver ? <Note>{say.mayOverflow({ limit: maxLines })}</Note> : null;
}

export function Gauge(): VNode {
  const { status, blockTokens, previews } = useSession().state;
  const { sections, lines, maxLines } = status;
  const rest = lines - SECTIONS.reduce((sum, section) => sum + sections[section].lines, 0);
  // The personal memory is a file of its own, and takes none of these lines.
  const inFile = { ...sections, personal: { lines: 0 }, rest: { lines: rest } };
  const parts = ([...SECTIONS, "personal", "rest"] as const)
    .filter((part) => part !== "personal" || blockTokens.personal > 0)
    .map((part) => ({ part, lines: inFile[part].lines, tokens: blockTokens[part] }));
  const omitted = previews.full.omitted.length;
  const meters = UNITS.map((unit) => {
    const [used, limit] = [status[unit], unit === "lines" ? maxLines : undefined];
    const scale = 100 / Math.max(used, limit ?? 1);
    return (
      <div class="meter">
        <p class="muted">
          <span>{say[unit]()}</span>
          <span>
            <b class={limit && used > limit ? "over" : ""}>{used.toLocaleString(say.locale())}</b>
            {limit && ` / ${limit}`}
          </span>
        </p>
        <div class="bar">
          {parts.map(({ part, ...size }) => (
            <span style={{ width: `${size[unit] * scale}%`, background: `var(--${part})` }} />
          ))}
        </div>
      </div>
    );
  });
  return (
    <section class="card gauge stack panel" aria-label={say.size()}>
      <div class="meters">{meters}</div>
      <table class="small">
        <thead class="muted tiny">
          <tr>
            <th>{say.section()}</th>
            <th>{say.lines()}</th>
            <th>{say.tokens()}</th>
          </tr>
        </thead>
        <tbody>
          {parts.map(({ part, ...size }) => (
            <tr>
              <th scope="row">
                <SectionName section={part} />
              </th>
              <td>{part === "personal" ? "–" : size.lines}</td>
              <td>{size.tokens.toLocaleString(say.locale())}</td>
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">{say.total()}</th>
            <td>{lines}</td>
            <td>{status.tokens.toLocaleString(say.locale())}</td>
          </tr>
        </tfoot>
      </table>
      {omitted > 0 && <p class="muted tiny">{say.overBudget({ count: omitted })}</p>}
      {lines > maxLines && <Note>{say.overLines({ limit: maxLines })}</Note>}
    </section>
  );
}
