import type { VNode } from "preact";
import { estimateTokens, excerpt } from "../../../core/text.js";
import { ask } from "../client.js";
import { CopyButton, Heading, SectionName, Segments, Toggle } from "../parts.js";
import { say, useSession } from "../session.js";
import { usePreference } from "../stored.js";
import { Assistants } from "./assistants.js";
import { Gauge } from "./gauge.js";

export const ContextView = (): VNode => (
  <div class="view">
    <Heading title={say.views.context()} lead={say.contextLead()} />
    <div class="context stack">
      <Gauge />
      <div class="stack blocks">
        <Assistants />
        <BlockPreview />
      </div>
    </div>
  </div>
);

export function BlockPreview(): VNode {
  const { state } = useSession();
  const [kind, setKind] = usePreference<"full" | "short">("block", "full");
  const [wantsRule, setWantsRule] = usePreference("rule", true);
  const { text: block, tokens, shown, omitted } = state.previews[kind];
  const size = say.blockSize({ count: shown.length, tokens: tokens.toLocaleString(say.locale()) });
  const rule = kind === "full" && wantsRule && state.previews.rule ? `\n${state.previews.rule}` : "";
  return (
    <section class="card block small" aria-label={say.modelReceives()}>
      <header>
        <h2>{say.modelReceives()}</h2>
        <CopyButton text={block + rule} onCopy={() => ask("copied", { ids: shown, isFull: kind === "full" })} />
      </header>
      <div class="buttons">
        <Segments
          value={kind}
          options={[
            ["full", say.blocks.full()],
            ["short", say.blocks.short()],
          ]}
          onChange={setKind}
        />
        {kind === "full" ? (
          <Toggle label={say.withRule()} value={wantsRule} onChange={setWantsRule} />
        ) : (
          <span class="muted">{say.shortHolds()}</span>
        )}
      </div>
      <pre>
        {block}
        <span class="muted">{rule}</span>
      </pre>
      <footer>
        <p class="muted">
          {rule ? say.plusRule({ size, tokens: estimateTokens(state.previews.rule) }) : size}
          {omitted.length === 0 && ` · ${say.allFit()}`}
        </p>
        {omitted.length > 0 && (
          <details class="omitted">
            <summary>{say.leftOut({ count: omitted.length })}</summary>
            <ul>
              {omitted.map(({ section, text }) => (
                <li>
                  <SectionName section={section} /> {excerpt(text)}
                </li>
              ))}
            </ul>
          </details>
        )}
      </footer>
    </section>
  );
}
