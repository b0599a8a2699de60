// A scrolling list of rows of one height. Of a long list, only the rows in sight exist.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { useSize } from "./use_size";

const ROW_HEIGHT = 20;
const SHORT_LIST = 150; // is drawn whole, so that the browser can search it
const SPARE_ROWS = 10;

interface Props<Item> {
  items: readonly Item[];
  row: (item: Item, index: number) => ComponentChildren;
  /** The index of a row to bring into sight, or -1. */
  reveal?: number;
  header?: ComponentChildren;
  empty?: string;
}

export function Rows<Item>({ items, row, reveal = -1, header, empty }: Props<Item>) {
  const scroller = useRef<HTMLDivElement>(null);
  const { height } = useSize(scroller);
  const [top, setTop] = useState(0);

  useLayoutEffect(() => {
    if (scroller.current && reveal >= 0) setTop(scrollToRow(scroller.current, reveal));
  }, [reveal, height]);

  const isShort = items.length <= SHORT_LIST;
  const first = isShort ? 0 : Math.max(0, Math.floor(top / ROW_HEIGHT) - SPARE_ROWS);
  const end = isShort ? items.length : Math.ceil((top + height) / ROW_HEIGHT) + SPARE_ROWS;
  return (
    <div
      class="rows"
      ref={scroller}
      onScroll={(event) => {
        setTop(event.currentTarget.scrollTop);
      }}
    >
      {header}
      <div
        class="rows-content"
        style={{ height: `${items.length * ROW_HEIGHT}px`, paddingTop: `${first * ROW_HEIGHT}px` }}
      >
        {items.slice(first, end).map((item, offset) => row(item, first + offset))}
      </div>
      {items.length === 0 && empty && <p class="empty">{empty}</p>}
    </div>
  );
}

function scrollToRow(scroller: HTMLElement, index: number): number {
  const offset = index * ROW_HEIGHT - scroller.scrollTop;
  const isInSight = offset >= 0 && offset <= scroller.clientHeight - 3 * ROW_HEIGHT;
  if (!isInSight) scroller.scrollTop = index * ROW_HEIGHT - scroller.clientHeight / 4;
  return scroller.scrollTop;
}
