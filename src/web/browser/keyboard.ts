// A control names its shortcut in `data-key`. One inside a row (`data-row`) answers only while that row has the focus.

const ROW = "[data-row]";
const listRows = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>(ROW)];
const findFocusedRow = (): HTMLElement | null | undefined => document.activeElement?.closest<HTMLElement>(ROW);

/** About a line of text. */
const LEAST_SHOWN_PX = 24;

function isInView(row: HTMLElement): boolean {
  const { top, bottom } = row.getBoundingClientRect();
  return bottom > LEAST_SHOWN_PX && top < innerHeight - LEAST_SHOWN_PX;
}

/** Safari ends a composition before it sends the key that ended it, and only the key's code tells. */
function leaveToInputMethod(event: KeyboardEvent): void {
  if (event.isComposing || event.keyCode === 229) event.stopImmediatePropagation();
}

export function listenForKeys(): void {
  addEventListener("keydown", leaveToInputMethod, { capture: true });
  addEventListener("keydown", (event) => {
    const { key, target, ctrlKey, metaKey, altKey, repeat } = event;
    if (ctrlKey || metaKey || altKey || document.querySelector("dialog[open]")) return;
    if (target instanceof HTMLElement && target.matches("textarea, select, input:not([type=checkbox])")) {
      if (key === "Escape" && !event.defaultPrevented) target.blur();
      return;
    }
    const row = findFocusedRow();
    const step = { j: 1, k: -1, ...(row === target && { ArrowDown: 1, ArrowUp: -1 }) }[key];
    const controls = [...document.querySelectorAll<HTMLElement>(`[data-key="${CSS.escape(key)}"]`)];
    const control = controls.find((each) => each.closest(ROW) === row) ?? controls.find((each) => !each.closest(ROW));
    if (!step && !control) return;
    if (step) {
      const all = listRows();
      const next = row ? all[all.indexOf(row) + step] : all.find((each) => each.getBoundingClientRect().top >= 0);
      next?.focus();
    }
    // A row that is out of sight is shown first, and the next press acts on it.
    else if (row?.contains(control ?? null) && !isInView(row)) row.scrollIntoView({ block: "center" });
    // A key held down must not go on to archive or reject the rows that follow.
    else if (!repeat) control?.click();
    event.preventDefault();
  });
}

/** Runs an action that may remove what has the focus, which then goes to the row whose id it returns, or the next. */
export async function keepFocus(action: () => Promise<string | undefined> | undefined): Promise<void> {
  const index = listRows().indexOf(findFocusedRow() as HTMLElement);
  const id = await action();
  requestAnimationFrame(() => {
    if (index < 0 || document.activeElement !== document.body) return;
    const all = listRows();
    const next = all.find(({ dataset }) => dataset.row === id) ?? all[index] ?? all.at(-1);
    (next ?? document.querySelector("main"))?.focus({ preventScroll: true });
    // The view follows the keyboard, but stays under the mouse.
    if (next?.matches(":focus-visible")) next.scrollIntoView({ block: "nearest" });
  });
}

/** As a `ref`, gives an element the focus when it appears. */
export const takeFocus = (element: HTMLElement | null): void => element?.focus();
