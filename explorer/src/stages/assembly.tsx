import { InstructionText } from "../code/instruction_text";
import { flowAfter } from "../model/flow";
import { Selection } from "../model/selection";
import { count } from "../model/words";
import type { AssemblyLine } from "../recording";
import { useExplorer } from "../shell/context";
import { Absent } from "../widgets/absent";
import { Panel } from "../widgets/panel";
import { type Column, Table } from "../widgets/table";
import { DROPPED } from "./snapshots";

export function AssemblyView() {
  const { subject, selection, select, selectLine } = useExplorer();
  const flow = flowAfter(subject, "regalloc");
  const { assembly } = subject;
  if (!assembly || !flow) return <Absent why={DROPPED} />;

  const instructionOf = ({ value }: AssemblyLine) =>
    value === undefined ? undefined : flow.instruction(value);
  const blockOf = ({ block }: AssemblyLine) =>
    block === undefined ? undefined : flow.block(block);
  const isSelected = (line: AssemblyLine) => {
    const block = blockOf(line);
    if (block && selection.isBlock(block)) return true;
    return (
      selection.hasKey(instructionOf(line)?.key) ||
      (selection.kind === "line" && selection.hasLine(line.position))
    );
  };
  const onSelect = (line: AssemblyLine) => {
    const [instruction, block] = [instructionOf(line), blockOf(line)];
    if (instruction) select(Selection.ofValue(instruction));
    else if (block) select(Selection.ofBlock(block));
    else selectLine(line.position);
  };
  const columns: Column<AssemblyLine>[] = [
    {
      title: "Line",
      width: 5,
      cell: (line) => (
        <span class="comment">{(instructionOf(line)?.call ?? line.position)?.[1]}</span>
      ),
    },
    {
      title: "Offset",
      width: 6,
      cell: ({ offset, bytes }) => bytes && offset.toString(16).padStart(4, "0"),
    },
    {
      title: "Bytes",
      width: 32,
      cell: ({ bytes, relocated }) => (
        <span class="comment" title={bytes}>
          {relocated ? `${bytes} *` : bytes}
        </span>
      ),
    },
    {
      title: "Instruction",
      width: 42,
      cell: ({ text, bytes }) =>
        bytes ? (
          <span class="indented" title={text}>
            <InstructionText flow={flow} text={text} />
          </span>
        ) : (
          <b class="block">{text}</b>
        ),
    },
    { title: "Value", cell: (line) => <span class="value">{instructionOf(line)?.name}</span> },
  ];
  const size = assembly.reduce((sum, { bytes }) => sum + Math.ceil(bytes.length / 3), 0);
  return (
    <Panel
      title="Assembly"
      note={`${count(size, "byte")} · * marks an address that is filled in later`}
    >
      <Table items={assembly} columns={columns} isSelected={isSelected} onSelect={onSelect} />
    </Panel>
  );
}
