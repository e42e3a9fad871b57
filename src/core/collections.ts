/** Appends `item` to the list under `key`. */
export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** Map.groupBy, which Node 20 lacks. */
export function groupBy<Key, Item>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const lists = new Map<Key, Item[]>();
  for (const item of items) addTo(lists, keyOf(item), item);
  return lists;
}

/** The items of both sides, without those of `base` that either has dropped. */
export function mergeLists<Item>({ base, ours, theirs }: Record<"base" | "ours" | "theirs", readonly Item[]>): Item[] {
  const isKept = (item: Item): boolean => !base.includes(item) || (ours.includes(item) && theirs.includes(item));
  return [...new Set([...ours, ...theirs])].filter(isKept);
}
