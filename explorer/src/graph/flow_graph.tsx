// A control-flow graph whose blocks follow the selection, and can be selected.
import { InstructionText } from "../code/instruction_text";
import { firstLineOf, type Flow, type FlowBlock } from "../model/flow";
import { Selection } from "../model/selection";
import { blockName, shortened } from "../model/words";
import type { BlockId, Instruction } from "../recording";
import { type Explorer, useExplorer } from "../shell/context";
import { Legend, type Tone } from "../widgets/tone";
import { useLatest } from "../widgets/use_latest";
import type { NodeLine, NodeLook, Room } from "./box_node";
import type { Digraph } from "./layout";
import { LayeredGraph } from "./layered_graph";

const WIDEST_LINE = 64;
const NARROWEST_BLOCK = 16;

interface Props {
  flow: Flow;
  /** Other edges between the same blocks, such as the dominator tree. */
  graph?: Digraph;
  room: (block: FlowBlock) => Room;
  block: (block: FlowBlock) => Partial<NodeLook> | null;
  edge?: (from: BlockId, to: BlockId) => Tone | "hidden" | undefined;
  focus?: BlockId;
  tones?: Partial<Record<Tone, string>>;
}

export function FlowGraph({ flow, graph = flow, room, block, edge, focus, tones }: Props) {
  const { selection, select } = useExplorer();
  const selected =
    flow.blocks.find((each) => selection.isBlock(each)) ??
    flow.blocks.find((each) => selection.touches(each));

  const node = (id: BlockId): NodeLook | null => {
    const each = flow.block(id);
    const line = firstLineOf(each);
    const look = block(each);
    return (
      look && {
        title: blockName(id),
        isSelected: selection.touches(each),
        onClick: () => select(Selection.ofBlock(each)),
        ...look,
        tag: look.tag ?? (line === undefined ? "" : `line ${line}`),
      }
    );
  };
  const arrow = (from: BlockId, to: BlockId) => {
    const tone = edge?.(from, to);
    return tone === "hidden"
      ? null
      : { tone, label: graph === flow ? branchLabel(flow.block(from), to) : undefined };
  };
  return (
    <LayeredGraph
      graph={graph}
      room={(id) => room(flow.block(id))}
      node={node}
      edge={arrow}
      focus={useLatest(focus, selected?.id)}
      legend={tones && <Legend tones={tones} />}
      isSecondary={graph !== flow}
    />
  );
}

function branchLabel({ instructions, successors }: FlowBlock, to: BlockId): string | undefined {
  if (instructions.at(-1)?.opcode !== "branch") return undefined;
  return to === successors[0] ? "T" : "F";
}

export function roomForLines(texts: readonly string[], spareColumns = 0): Room {
  const widest = texts.reduce((most, text) => Math.max(most, text.length), NARROWEST_BLOCK);
  return { columns: Math.min(widest, WIDEST_LINE) + spareColumns, rows: texts.length };
}

interface LineChanges {
  /** To show in place of the instruction's own. */
  text?: string;
  remark?: string;
  tone?: Tone;
}

export function instructionLine(
  { selection, select }: Explorer,
  flow: Flow,
  block: FlowBlock,
  instruction: Instruction,
  { text = instruction.text, remark, tone }: LineChanges = {},
): NodeLine {
  return {
    content: (
      <>
        <tspan class="instruction">
          <InstructionText flow={flow} text={shortened(text, WIDEST_LINE)} Span="tspan" />
        </tspan>
        {remark && <tspan class="remark">{`  ${remark}`}</tspan>}
      </>
    ),
    tone,
    tooltip: text.length > WIDEST_LINE ? text : undefined,
    isSelected: selection.hasInstruction(instruction, block),
    onClick: () => select(Selection.ofValue(instruction)),
  };
}
