import type { VNode } from "preact";
import { SECTIONS } from "../../../core/section.js";
import { Note, SectionName } from "../parts.js";
import { say, useSession } from "../session.js";

const UNITS = ["lines", "tokens"] as const;

export function Gauge(): VNode {
  const { status } = useSession().state;
  const { sections, lines, maxLines } = status;
  const countRest = (unit: (typeof UNITS)[number]): number =>
    Math.max(0, status[unit] - SECTIONS.reduce((sum, section) => sum + sections[section][unit], 0));
  const sizes = { ...sections, rest: { lines: countRest("lines"), tokens: countRest("tokens") } };
  const parts = [...SECTIONS, "rest"] as const;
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
          {parts.map((part) => (
            <span style={{ width: `${sizes[part][unit] * scale}%`, background: `var(--${part})` }} />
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
          {parts.map((part) => (
            <tr>
              <th scope="row">
                <SectionName section={part} />
              </th>
              <td>{sizes[part].lines}</td>
              <td>{sizes[part].tokens.toLocaleString(say.locale())}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {lines > maxLines && <Note>{say.overLines({ limit: maxLines })}</Note>}
    </section>
  );
}
