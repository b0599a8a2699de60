import type { ComponentChildren } from "preact";

import { classes } from "./classes";
import { Rows } from "./rows";
import { useLatest } from "./use_latest";

export interface Column<Item> {
  title: string;
  /** In characters. The last column takes what it needs. */
  width?: number;
  cell: (item: Item) => ComponentChildren;
}

interface Props<Item> {
  items: readonly Item[];
  columns: Column<Item>[];
  /** The row that the present step is about. */
  isCurrent?: (item: Item) => boolean;
  isSelected?: (item: Item) => boolean;
  onSelect?: (item: Item) => void;
  empty?: string;
}

export function Table<Item>(props: Props<Item>) {
  const { items, columns, isCurrent, isSelected, onSelect } = props;
  const cells = (
    role: "cell" | "columnheader",
    content: (column: Column<Item>) => ComponentChildren,
  ) =>
    columns.map((column) => (
      <span role={role} style={column.width ? { width: `${column.width}ch` } : {}}>
        {content(column)}
      </span>
    ));
  const row = (item: Item) => (
    <div
      role="row"
      class={classes("row", isCurrent?.(item) && "current", isSelected?.(item) && "selected")}
      onClick={() => onSelect?.(item)}
      onMouseOver={explainIfCut}
    >
      {cells("cell", (column) => column.cell(item))}
    </div>
  );
  const header = (
    <div role="row" class="row header">
      {cells("columnheader", (column) => column.title)}
    </div>
  );
  const indexOf = (test?: (item: Item) => boolean) => {
    const index = test ? items.findIndex(test) : -1;
    return index < 0 ? undefined : index;
  };
  const reveal = useLatest(indexOf(isCurrent), indexOf(isSelected));
  return (
    <div role="table" class="table">
      <Rows items={items} row={row} header={header} reveal={reveal} empty={props.empty} />
    </div>
  );
}

function explainIfCut({ target }: MouseEvent): void {
  const cell = target instanceof Element && target.closest<HTMLElement>("[role=cell]");
  if (cell) cell.title = cell.scrollWidth > cell.clientWidth ? cell.textContent : "";
}
