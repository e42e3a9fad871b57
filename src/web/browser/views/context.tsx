import type { VNode } from "preact";
import { estimateTokens, excerpt } from "../../../core/text.js";
import { ask } from "../client.js";
import { CopyButton, Heading, SectionName, Toggle } from "../parts.js";
import { useSession } from "../session.js";
import { usePreference } from "../stored.js";
import { Gauge } from "./gauge.js";

export function ContextView(): VNode {
  const { words } = useSession();
  return (
    <div class="view">
      <Heading title={words.views.context} lead={words.contextLead} />
      <div class="context">
        <Gauge />
        <BlockPreview />
      </div>
    </div>
  );
}

export function BlockPreview(): VNode {
  const { state, words } = useSession();
  const [kind, setKind] = usePreference<"full" | "short">("block", "full");
  const [wantsRule, setWantsRule] = usePreference("rule", true);
  const { text: block, tokens, shown, omitted } = state.previews[kind];
  const rule = kind === "full" && wantsRule && state.previews.rule ? `\n${state.previews.rule}` : "";
  return (
    <section class="card block" aria-label={words.modelReceives}>
      <header>
        <h2>{words.modelReceives}</h2>
        <CopyButton text={block + rule} onCopy={() => ask("copied", { ids: shown })} />
      </header>
      <div class="buttons">
        <div class="segments">
          {(["full", "short"] as const).map((each) => (
            <button type="button" aria-pressed={each === kind} onClick={() => setKind(each)}>
              {words.blocks[each]}
            </button>
          ))}
        </div>
        {kind === "full" ? (
          <Toggle label={words.withRule} value={wantsRule} onChange={setWantsRule} />
        ) : (
          <span class="muted">{words.shortHolds}</span>
        )}
      </div>
      <pre>
        {block}
        <span class="muted">{rule}</span>
      </pre>
      <footer>
        <p class="muted">
          {words.blockSize(shown.length, tokens)}
          {rule && words.plusRule(estimateTokens(state.previews.rule))}
          {omitted.length === 0 && ` · ${words.allFit}`}
        </p>
        {omitted.length > 0 && (
          <details class="omitted">
            <summary>{words.leftOut(omitted.length)}</summary>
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
