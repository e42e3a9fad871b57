import { type Dispatch, type StateUpdater, useLayoutEffect, useState } from "preact/hooks";
import { TOKEN } from "./client.js";

type Stored<T> = [T, Dispatch<StateUpdater<T>>];

function useStored<T>(storage: "localStorage" | "sessionStorage", key: string, initial: T): Stored<T> {
  const [value, setValue] = useState<T>(() => {
    try {
      return JSON.parse(window[storage].getItem(key) ?? "") as T;
    } catch {
      return initial;
    }
  });
  // At once, since a reload may come before the next frame.
  useLayoutEffect(() => {
    try {
      window[storage].setItem(key, JSON.stringify(value));
    } catch {
      // Storage is off or full, and the value lasts until a reload.
    }
  }, [storage, key, value]);
  return [value, setValue];
}

/** A choice that this browser remembers. */
export const usePreference = <T>(name: string, initial: T): Stored<T> => useStored("localStorage", name, initial);

/** Something typed, which outlasts a reload of this tab. */
export const useTyped = <T>(name: string, initial: T): Stored<T> =>
  useStored("sessionStorage", `${TOKEN?.slice(0, 8)} ${name}`, initial);
