import { type Digraph, digraphOf } from "../../graph/layout";
import type { Flow } from "../../model/flow";
import { ofKind } from "../../model/lookup";
import type { BlockId, DominatorEvent } from "../../recording";

/** The dominator tree that the compiler arrived at. */
export class Dominance {
  readonly idoms: ReadonlyMap<BlockId, BlockId>;
  readonly tree: Digraph;

  constructor(flow: Flow, events: readonly DominatorEvent[]) {
    const idoms = ofKind(events, "dom.result").flatMap((result) => result.idoms);
    this.idoms = new Map(idoms);
    this.tree = digraphOf(
      flow.nodes,
      idoms.map(([block, idom]) => [idom, block]),
    );
  }

  dominates(upper: BlockId, lower: BlockId): boolean {
    let block: BlockId | undefined = lower;
    while (block !== undefined && block !== upper) block = this.idoms.get(block);
    return block === upper;
  }
}
