// A function's blocks and instructions as text.
import { type Flow, type FlowBlock, lineOf } from "../model/flow";
import { blockName } from "../model/words";
import type { Instruction } from "../recording";
import { useExplorer } from "../shell/context";
import { classes } from "../widgets/classes";
import { Rows } from "../widgets/rows";
import { useLatest } from "../widgets/use_latest";
import { InstructionText } from "./instruction_text";

export interface ListingLine {
  flow: Flow;
  block: FlowBlock;
  /** Absent on the line that opens the block. */
  instruction?: Instruction;
  change?: "added" | "removed";
  /** In place of the usual comment. */
  comment?: string;
}

export function linesOfBlock(flow: Flow, block: FlowBlock): ListingLine[] {
  return [
    { flow, block },
    ...block.instructions.map((instruction) => ({ flow, block, instruction })),
  ];
}

const SIGNS = { added: "+", removed: "−" };

export function Listing({ lines }: { lines: readonly ListingLine[] }) {
  const { selection, selectValue, selectBlock } = useExplorer();
  const isSelected = ({ instruction, block }: ListingLine) =>
    instruction ? selection.hasInstruction(instruction, block) : selection.isBlock(block);

  const row = (line: ListingLine) => {
    const { flow, block, instruction, change } = line;
    const comment = line.comment ?? (instruction ? instruction.note : predecessorsOf(block));
    return (
      <div
        class={classes("row", change, !instruction && "label", isSelected(line) && "selected")}
        onClick={() => (instruction ? selectValue(instruction) : selectBlock(block))}
      >
        <span class="gutter" title="Source line">
          {lineOf(instruction)}
        </span>
        <span class="sign">{change && SIGNS[change]}</span>
        <span class={instruction && "indented"}>
          <InstructionText flow={flow} text={instruction?.text ?? `${blockName(block.id)}:`} />
        </span>
        {comment && <span class="comment">; {comment}</span>}
      </div>
    );
  };
  const firstWhere = (test: (line: ListingLine) => unknown) => lines.find(test);
  const revealed = useLatest(
    firstWhere(isSelected),
    firstWhere(({ change }) => change),
  );
  return <Rows items={lines} row={row} reveal={revealed ? lines.indexOf(revealed) : -1} />;
}

function predecessorsOf({ predecessors }: FlowBlock): string | undefined {
  return predecessors.length > 0 ? `from ${predecessors.map(blockName).join(", ")}` : undefined;
}
