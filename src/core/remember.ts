/** A server runs for days, so it starts afresh past this many texts. */
const MOST_KEPT = 4000;
const LONGEST_KEPT = 2000;

/** `compute`, which then works on each text once. For keys that several steps take of every entry. */
export function remember<T>(compute: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    if (known.has(text)) return known.get(text) as T;
    const value = compute(text);
    if (known.size >= MOST_KEPT) known.clear();
    if (text.length <= LONGEST_KEPT) known.set(text, value);
    return value;
  };
}
