import type { Flow, FlowBlock } from "../../model/flow";
import { blockName } from "../../model/words";
import type { BlockId } from "../../recording";
import { useExplorer } from "../../shell/context";
import { type Column, Table } from "../../widgets/table";

interface Props {
  flow: Flow;
  /** Those after the first, which names the block. */
  columns: Column<FlowBlock>[];
  current: BlockId | undefined;
}

/** A table with a row for each block, which follows the selection. */
export function BlockTable({ flow, columns, current }: Props) {
  const { selection, selectBlock } = useExplorer();
  return (
    <Table
      items={flow.blocks}
      columns={[
        { title: "Block", width: 6, cell: ({ id }) => <span class="block">{blockName(id)}</span> },
        ...columns,
      ]}
      isCurrent={({ id }) => id === current}
      isSelected={(block) => selection.touches(block)}
      onSelect={(block) => selectBlock(block)}
    />
  );
}
