import type { VNode } from "preact";
import { SECTIONS } from "../../../core/section.js";
import { Note, SectionName } from "../parts.js";
import { useSession } from "../session.js";

export function Gauge(): VNode {
  const { state, words } = useSession();
  const { sections, lines, maxLines, tokens, advisedTokens } = state.status;
  const rest = (unit: "lines" | "tokens"): number =>
    Math.max(0, state.status[unit] - SECTIONS.reduce((sum, section) => sum + sections[section][unit], 0));
  const meter = (unit: "lines" | "tokens", limit: number): VNode => {
    const used = state.status[unit];
    const width = (value: number): { width: string } => ({ width: `${(value / Math.max(used, limit)) * 100}%` });
    return (
      <div class="meter">
        <p>
          <span>{words[unit]}</span>
          <span>
            <b class={used > limit ? "over" : ""}>{used.toLocaleString(words.locale)}</b> / {limit}
          </span>
        </p>
        <div class="bar">
          {SECTIONS.map((section) => (
            <span class={section} style={width(sections[section][unit])} />
          ))}
          <span class="rest" style={width(rest(unit))} />
        </div>
      </div>
    );
  };
  return (
    <section class="card gauge" aria-label={words.size}>
      <div class="meters">
        {meter("lines", maxLines)}
        {meter("tokens", advisedTokens)}
      </div>
      <table>
        <thead>
          <tr>
            <th>{words.section}</th>
            <th>{words.lines}</th>
            <th>{words.tokens}</th>
          </tr>
        </thead>
        <tbody>
          {SECTIONS.map((section) => (
            <tr>
              <th scope="row">
                <SectionName section={section} />
              </th>
              <td>{sections[section].lines}</td>
              <td>{sections[section].tokens.toLocaleString(words.locale)}</td>
            </tr>
          ))}
          <tr>
            <th scope="row">
              <span class="section-name rest">{words.rest}</span>
            </th>
            <td>{rest("lines")}</td>
            <td>{rest("tokens")}</td>
          </tr>
        </tbody>
      </table>
      {lines > maxLines && <Note>{words.overLines(maxLines)}</Note>}
      {tokens >= advisedTokens && <Note>{words.overTokens}</Note>}
    </section>
  );
}
