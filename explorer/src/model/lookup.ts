// Small helpers for the tables that the page builds from a recording.

/** For what the recording promises is there. */
export function present<Item>(item: Item | null | undefined): Item {
  if (item === undefined || item === null) throw new Error("the recording is inconsistent");
  return item;
}

/** A map whose every key has a list, which starts empty. */
export class Lists<Key, Item> extends Map<Key, Item[]> {
  of(key: Key): readonly Item[] {
    return this.get(key) ?? [];
  }

  add(key: Key, item: Item): void {
    const list = this.get(key);
    if (list) list.push(item);
    else this.set(key, [item]);
  }
}

export function ofKind<Event extends { kind: string }, Kind extends Event["kind"]>(
  events: readonly Event[],
  kind: Kind,
): Extract<Event, { kind: Kind }>[] {
  return events.filter((event): event is Extract<Event, { kind: Kind }> => event.kind === kind);
}

export const ascending = (first: number, second: number) => first - second;
