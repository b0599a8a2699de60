import { useMemo } from "preact/hooks";

import { InstructionText } from "../code/instruction_text";
import { type Flow, flowAfter, type FlowBlock } from "../model/flow";
import { blockName, count } from "../model/words";
import type { AssemblyLine, Instruction } from "../recording";
import { useExplorer } from "../shell/context";
import { Absent } from "../widgets/absent";
import { Panel } from "../widgets/panel";
import { type Column, Table } from "../widgets/table";
import { DROPPED } from "./snapshots";

/** A line, with the instruction and the block that it came from. */
interface Row extends AssemblyLine {
  instruction?: Instruction;
  owner?: FlowBlock;
}

export function AssemblyView() {
  const { subject } = useExplorer();
  const flow = flowAfter(subject, "regalloc");
  return subject.assembly && flow ? (
    <Assembly lines={subject.assembly} flow={flow} />
  ) : (
    <Absent why={DROPPED} />
  );
}

function Assembly({ lines, flow }: { lines: AssemblyLine[]; flow: Flow }) {
  const { selection, selectValue, selectBlock, selectLine } = useExplorer();
  const rows = useMemo(
    () =>
      lines.map((line): Row => ({
        ...line,
        instruction: line.value === undefined ? undefined : flow.instruction(line.value),
        owner: line.block === undefined ? undefined : flow.block(line.block),
      })),
    [lines],
  );
  const isSelected = ({ instruction, owner, position }: Row) =>
    selection.hasKey(instruction?.key) ||
    (owner !== undefined && selection.isBlock(owner)) ||
    (selection.kind === "line" && selection.hasLine(position));
  const onSelect = ({ instruction, owner, position }: Row) => {
    if (instruction) selectValue(instruction);
    else if (owner) selectBlock(owner);
    else selectLine(position);
  };
  const size = lines.reduce((sum, { bytes }) => sum + Math.ceil(bytes.length / 3), 0);
  return (
    <Panel
      title="Assembly"
      note={`${count(size, "byte")} · * marks an address that is filled in later`}
    >
      <Table items={rows} columns={columnsFor(flow)} isSelected={isSelected} onSelect={onSelect} />
    </Panel>
  );
}

function columnsFor(flow: Flow): Column<Row>[] {
  const code = ({ text, bytes }: Row) =>
    bytes ? (
      <span class="indented">
        <InstructionText flow={flow} text={text} />
      </span>
    ) : (
      <b class="block">{text}</b>
    );
  return [
    {
      title: "Line",
      width: 5,
      cell: ({ instruction, position }) => (
        <span class="comment">{(instruction?.call ?? position)?.[1]}</span>
      ),
    },
    {
      title: "Offset",
      width: 7,
      cell: ({ offset, bytes }) => bytes && offset.toString(16).padStart(4, "0"),
    },
    {
      title: "Bytes",
      width: 32,
      cell: ({ bytes, relocated }) => (
        <span class="comment">{relocated ? `${bytes} *` : bytes}</span>
      ),
    },
    { title: "Instruction", width: 42, cell: code },
    {
      title: "Block",
      width: 6,
      cell: ({ owner }) => owner && <span class="block">{blockName(owner.id)}</span>,
    },
    { title: "Value", cell: ({ instruction }) => <span class="value">{instruction?.name}</span> },
  ];
}
