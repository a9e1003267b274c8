import { group, max, sum } from 'd3-array';

/** A copy, by descending key. Ties keep their order, and keys may be infinite. */
export function descending<Item>(items: Iterable<Item>, key: (item: Item) => number): Item[] {
  return Array.from(items, (item) => ({ item, key: key(item) }))
    .sort((a, b) => (a.key === b.key ? 0 : b.key - a.key))
    .map(({ item }) => item);
}

/** The first of each list, then the second of each, and so on. */
export function interleave(lists: readonly (readonly number[])[]): number[] {
  const merged: number[] = [];
  for (let round = 0, left = lists; left.length > 0; round++) {
    left = left.filter((list) => round < list.length);
    for (const list of left) merged.push(list[round]);
  }
  return merged;
}

/** The items in lists of equal key, in the order in which each key first appears. */
export const groupedBy = <Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Item[][] => [
  ...group(items, keyOf).values(),
];

export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

export const largestOf = (amounts: Float64Array): number => amounts.reduce((most, each) => Math.max(most, each), 0);

/** How many items are in all of the lists but the longest. */
export const countOutsideLargest = (lists: readonly (readonly unknown[])[]): number =>
  sum(lists, ({ length }) => length) - (max(lists, ({ length }) => length) ?? 0);
