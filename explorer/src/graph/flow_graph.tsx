// A control-flow graph whose blocks follow the selection, and can be selected.

import { useContext } from "preact/hooks";

import { useSpotlightOn } from "../code/spotlight";
import { type Flow, type FlowBlock, landmarkOf, lineOf } from "../model/flow";
import { blockName } from "../model/words";
import type { BlockId, ValueId } from "../recording";
import { useExplorer } from "../shell/context";
import { Legend, type Tone } from "../widgets/tone";
import { useLatest } from "../widgets/use_latest";
import { AskedNode } from "./asked";
import type { NodeLook, Room } from "./box_node";
import type { Digraph } from "./layout";
import { LayeredGraph } from "./layered_graph";

interface Props {
  flow: Flow;
  /** Other edges between the same blocks, such as the dominator tree. */
  graph?: Digraph;
  room: (block: FlowBlock) => Room;
  block: (block: FlowBlock) => Partial<NodeLook> | null;
  edge?: (from: BlockId, to: BlockId) => Tone | "hidden" | undefined;
  /** The block that the present step is about, and perhaps the instruction. */
  focus?: BlockId;
  value?: ValueId;
  tones?: Partial<Record<Tone, string>>;
}

export function FlowGraph({ flow, graph = flow, room, block, edge, focus, value, tones }: Props) {
  const landmark =
    focus === undefined || graph !== flow ? undefined : landmarkOf(flow.block(focus));
  useSpotlightOn(value === undefined ? landmark : flow.instruction(value));
  const { selection, selectBlock } = useExplorer();
  const asked = useContext(AskedNode);
  const selected =
    flow.blocks.find((each) => selection.isBlock(each)) ??
    flow.blocks.find((each) => selection.touches(each));

  const node = (id: BlockId): NodeLook | null => {
    const each = flow.block(id);
    const line = lineOf(landmarkOf(each));
    const look = block(each);
    return (
      look && {
        title: blockName(id),
        isSelected: selection.touches(each),
        onClick: () => selectBlock(each),
        ...look,
        tag:
          id === asked && graph === flow
            ? "?"
            : (look.tag ?? (line === undefined ? "" : `line ${line}`)),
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
      focus={useLatest(graph === flow ? (asked ?? focus) : focus, selected?.id)}
      legend={tones && <Legend tones={tones} />}
      isSecondary={graph !== flow}
    />
  );
}

function branchLabel({ instructions, successors }: FlowBlock, to: BlockId): string | undefined {
  if (instructions.at(-1)?.opcode !== "branch") return undefined;
  return to === successors[0] ? "T" : "F";
}
