import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { SUBMIT_KEYS } from "./editor.js";
import { Icon } from "./icons.js";
import { Button, IconButton } from "./parts.js";
import { say, useSession } from "./session.js";
import { usePreference } from "./stored.js";

export const VIEW_NAMES = ["memory", "context", "reply", "inbox", "history", "search"] as const;
export type ViewName = (typeof VIEW_NAMES)[number];

const NEXT_THEME = { system: "light", light: "dark", dark: "system" } as const;

export function Sidebar({ view, onLanguage }: { view: ViewName; onLanguage(): void }): VNode {
  const { state, undo } = useSession();
  const [theme, setTheme] = usePreference<keyof typeof NEXT_THEME>("theme", "system");
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = theme === "system" ? "" : theme;
  }, [theme]);
  /** A second press of the search's key goes back to its field. */
  const focusView = (name: ViewName): void => {
    const target = name === "search" && view === "search" ? "main [type=search]" : "main";
    document.querySelector<HTMLElement>(target)?.focus({ preventScroll: true });
  };
  return (
    <header class="sidebar">
      <div class="brand">
        <span class="logo">
          <Icon name="memory" />
        </span>
        <div>
          <strong>{state.project ?? say.personal()}</strong>
          <span class="muted tiny">claude-mem</span>
        </div>
      </div>
      <nav>
        {VIEW_NAMES.map((name, index) => (
          <a
            href={`#${name}`}
            aria-current={name === view ? "page" : undefined}
            data-key={name === "search" ? "/" : index + 1}
            onClick={() => focusView(name)}
          >
            <Icon name={name} />
            <span>{say.views[name]()}</span>
            {name === "inbox" && state.inbox.length > 0 && <b class="count">{state.inbox.length}</b>}
          </a>
        ))}
      </nav>
      <div class="tools">
        <IconButton label={say.undo()} icon="undo" shortcut="u" disabled={!undo} onClick={undo} />
        <Shortcuts />
        <IconButton label={say.themes[theme]()} icon={theme} onClick={() => setTheme(NEXT_THEME[theme])} />
        <Button label={say.otherLanguage()} look="quiet" onClick={onLanguage} />
      </div>
    </header>
  );
}

function Shortcuts(): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const list: [keys: string[], meaning: string][] = [
    [["1", "2", "3", "4", "5"], say.switchView()],
    [["/"], say.views.search()],
    [["j", "k"], say.step()],
    [["n"], say.newEntry()],
    [["e"], say.edit()],
    [["f"], say.paths()],
    [["c"], `${say.confirm()} / ${say.keepBoth()}`],
    [["p"], `${say.pin()} / ${say.unpin()}`],
    [["m"], say.move()],
    [["x"], say.archive()],
    [["a"], say.accept()],
    [["r"], `${say.reject()} / ${say.restore()}`],
    [["u"], say.undo()],
    [[SUBMIT_KEYS], say.save()],
    [["Esc"], say.leaveField()],
  ];
  return (
    <span class="shortcuts">
      <IconButton label={say.shortcuts()} icon="keys" shortcut="?" onClick={() => dialog.current?.showModal()} />
      <dialog class="card floating" ref={dialog} aria-label={say.shortcuts()}>
        <header>
          <h2>{say.shortcuts()}</h2>
          <IconButton label={say.close()} icon="close" onClick={() => dialog.current?.close()} />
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
