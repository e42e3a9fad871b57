import { useLayoutEffect } from "preact/hooks";
import { attempt } from "../../core/errors.js";
import { useTyped } from "./stored.js";

/** The address ends in `#view`, or in `#view?name=value`. */
export function readAddress(): { view: string; query: string } {
  const [view = "", query = ""] = location.hash.slice(1).split("?");
  return { view, query };
}

/** A view's choices, kept in the address. A link that names none leads back to the last ones. */
export function useChoices(view: string): [URLSearchParams, (fields: Record<string, string>) => void] {
  const [query, setQuery] = useTyped(`${view} choices`, "");
  const show = (next: string): void => {
    setQuery(next);
    // Safari refuses after a hundred quick changes.
    attempt(() => history.replaceState(null, "", next ? `#${view}?${next}` : `#${view}`));
  };
  useLayoutEffect(() => {
    const follow = (): void => {
      const address = readAddress();
      if (address.view === view) show(address.query || query);
    };
    follow();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, [query]);
  const change = (fields: Record<string, string>): void => {
    const all = Object.entries({ ...Object.fromEntries(new URLSearchParams(query)), ...fields });
    show(String(new URLSearchParams(all.filter(([, value]) => value))));
  };
  return [new URLSearchParams(query), change];
}

/** In a narrow window it is `main` that scrolls. */
export function scrollToTop(): void {
  scrollTo(0, 0);
  document.querySelector("main")?.scrollTo(0, 0);
}
