import { FlowGraph } from "../../graph/flow_graph";
import type { Flow } from "../../model/flow";
import { blockName } from "../../model/words";
import type { BlockId } from "../../recording";
import { Panel } from "../../widgets/panel";
import type { Tone } from "../../widgets/tone";
import type { Dominance } from "./dominance";

interface Props {
  flow: Flow;
  dominance: Dominance;
  /** The edges that are known so far, from child to parent. */
  idoms: ReadonlyMap<BlockId, BlockId>;
  toneOf: (block: BlockId) => Tone | undefined;
  focus: BlockId | undefined;
}

export function TreePanel({ flow, dominance, idoms, toneOf, focus }: Props) {
  const placed = new Set([flow.nodes[0], ...idoms.keys(), ...idoms.values()]);
  return (
    <Panel title="Dominator tree">
      <FlowGraph
        flow={flow}
        graph={dominance.tree}
        room={({ id }) => ({ columns: blockName(id).length, rows: 0 })}
        block={({ id }) => (placed.has(id) ? { tag: "", tone: toneOf(id) } : null)}
        edge={(_, to) => (idoms.has(to) ? undefined : "hidden")}
        focus={placed.has(focus) ? focus : undefined}
      />
    </Panel>
  );
}
