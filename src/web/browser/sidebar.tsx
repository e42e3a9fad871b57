import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { SUBMIT_KEYS } from "./editor.js";
import { Icon } from "./icons.js";
import { Button } from "./parts.js";
import { useSession } from "./session.js";
import { usePreference } from "./stored.js";

export const VIEW_NAMES = ["memory", "context", "reply", "inbox", "history", "search"] as const;
export type ViewName = (typeof VIEW_NAMES)[number];

const NEXT_THEME = { system: "light", light: "dark", dark: "system" } as const;

export function Sidebar({ view, onLanguage }: { view: ViewName; onLanguage(): void }): VNode {
  const { state, words, undo } = useSession();
  const [theme, setTheme] = usePreference<keyof typeof NEXT_THEME>("theme", "system");
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  return (
    <header class="sidebar">
      <div class="brand">
        <span class="logo">
          <Icon name="memory" />
        </span>
        <div>
          <strong>{state.project ?? words.personal}</strong>
          <span>claude-mem</span>
        </div>
      </div>
      <nav>
        {VIEW_NAMES.map((name, index) => (
          <a
            href={`#${name}`}
            aria-current={name === view ? "page" : undefined}
            data-key={name === "search" ? "/" : index + 1}
            onClick={() =>
              document
                .querySelector<HTMLElement>(name === view ? "main [type=search]" : "main")
                ?.focus({ preventScroll: true })
            }
          >
            <Icon name={name} />
            <span>{words.views[name]}</span>
            {name === "inbox" && state.inbox.length > 0 && <b class="count">{state.inbox.length}</b>}
          </a>
        ))}
      </nav>
      <div class="tools">
        <Button label={words.undo} icon="undo" look="icon-only" shortcut="u" disabled={!undo} onClick={undo} />
        <Shortcuts />
        <Button label={words.themes[theme]} icon={theme} look="icon-only" onClick={() => setTheme(NEXT_THEME[theme])} />
        <Button label={words.otherLanguage} look="quiet" onClick={onLanguage} />
      </div>
    </header>
  );
}

function Shortcuts(): VNode {
  const { words } = useSession();
  const dialog = useRef<HTMLDialogElement>(null);
  const list: [keys: string[], meaning: string][] = [
    [["1", "2", "3", "4", "5"], words.switchView],
    [["/"], words.views.search],
    [["j", "k"], words.step],
    [["n"], words.newEntry],
    [["e"], words.edit],
    [["p"], `${words.pin} / ${words.unpin}`],
    [["m"], words.move],
    [["x"], words.archive],
    [["a"], words.accept],
    [["r"], `${words.reject} / ${words.restore}`],
    [["u"], words.undo],
    [[SUBMIT_KEYS], words.save],
    [["Esc"], words.leaveField],
  ];
  return (
    <span class="shortcuts">
      <Button
        label={words.shortcuts}
        icon="keys"
        look="icon-only"
        shortcut="?"
        onClick={() => dialog.current?.showModal()}
      />
      <dialog ref={dialog} aria-label={words.shortcuts}>
        <header>
          <h2>{words.shortcuts}</h2>
          <Button label={words.close} icon="close" look="icon-only" onClick={() => dialog.current?.close()} />
        </header>
        <dl>
          {list.map(([keys, meaning]) => (
            <div>
              <dt>{meaning}</dt>
              <dd>
                {keys.map((key) => (
                  <kbd>{key}</kbd>
                ))}
              </dd>
            </div>
          ))}
        </dl>
      </dialog>
    </span>
  );
}
