// Replays Lengauer-Tarjan: see ssa/analysis/dominators.cpp.
import type { Flow } from "../../model/flow";
import { present } from "../../model/lookup";
import { b, blockName, code, list } from "../../model/words";
import type { BlockId, DominatorEvent } from "../../recording";
import {
  askForOne,
  blockChoices,
  type Question,
  right,
  type Verdict,
  wrong,
} from "../player/question";
import type { EventOf, Story } from "../player/story";
import type { Dominance } from "./dominance";

type Event<Kind> = EventOf<DominatorEvent, Kind>;

export const PARTS: Record<DominatorEvent["kind"], string | undefined> = {
  "dom.number": "Numbering",
  "dom.semi": "Semidominators",
  "dom.implicit": undefined,
  "dom.explicit": "Deferred dominators",
  "dom.result": "Result",
};

export class DominatorsStory implements Story<DominatorEvent> {
  readonly numbers = new Map<BlockId, number>();
  readonly parents = new Map<BlockId, BlockId | null>();
  readonly semis = new Map<BlockId, BlockId>();
  readonly idoms = new Map<BlockId, BlockId>();
  /** Blocks that wait for another block's immediate dominator. */
  readonly deferred = new Map<BlockId, BlockId>();
  last?: DominatorEvent;
  current?: BlockId;
  /** What the last step found for the current block. */
  found?: BlockId;

  constructor(
    private readonly flow: Flow,
    private readonly result: Dominance,
  ) {}

  apply(event: DominatorEvent): string {
    this.last = event;
    this.current = "block" in event ? event.block : undefined;
    this.found = undefined;
    switch (event.kind) {
      case "dom.number":
        return this.number(event);
      case "dom.semi":
        return this.findSemidominator(event);
      case "dom.implicit":
        return this.defineImplicitly(event);
      case "dom.explicit":
        return this.defineExplicitly(event);
      case "dom.result":
        return "Every block now has its immediate dominator, its parent in the dominator tree.";
    }
  }

  private number({ block, number, parent }: Event<"dom.number">): string {
    this.numbers.set(block, number);
    this.parents.set(block, parent);
    if (parent === null)
      return `A depth-first search starts at the entry, ${b(block)}, and numbers it ${number}.`;
    return `The search reaches ${b(block)} from ${b(parent)}, and numbers it ${number}.`;
  }

  private findSemidominator({ block, semi, candidates }: Event<"dom.semi">): string {
    this.semis.set(block, semi);
    this.found = semi;
    if (candidates.length === 1)
      return `The only way into ${b(block)} is from ${b(semi)}, so that is its semidominator.`;
    const offers = candidates.map(([predecessor, candidate]) =>
      predecessor === candidate
        ? this.numbered(candidate)
        : `${this.numbered(candidate)} by way of ${b(predecessor)}`,
    );
    return `The predecessors of ${b(block)} offer ${list(offers)}; the lowest number wins, so its semidominator is ${b(semi)}.`;
  }

  private defineImplicitly({ block, semi, least, idom }: Event<"dom.implicit">): string {
    this.found = idom ?? least;
    if (idom === null) {
      this.deferred.set(block, least);
      return `${b(least)}, between ${b(semi)} and ${b(block)} in the search tree, can be reached around ${b(semi)}, so ${b(block)} will have whatever immediate dominator ${b(least)} gets.`;
    }
    this.idoms.set(block, idom);
    return `No block on the tree path from ${b(semi)} down to ${b(block)} can be reached around ${b(semi)}, so this semidominator is the immediate dominator of ${b(block)}.`;
  }

  private defineExplicitly({ block, like, idom }: Event<"dom.explicit">): string {
    this.idoms.set(block, idom);
    this.found = idom;
    return `${b(block)} was waiting for ${b(like)}, and takes over its immediate dominator, ${b(idom)}.`;
  }

  private numbered(block: BlockId): string {
    return `${b(block)} (number ${present(this.numbers.get(block))})`;
  }

  ask(next: DominatorEvent): Question | undefined {
    if ((next.kind !== "dom.implicit" && next.kind !== "dom.explicit") || next.idom === null)
      return undefined;
    const { block, idom } = next;
    return askForOne({
      prompt: `Which block is the immediate dominator of ${b(block)}?`,
      node: block,
      choices: blockChoices(this.flow, [block], [idom]).filter((choice) => choice !== block),
      label: blockName,
      judge: (guess) => this.judge(block, idom, guess),
    });
  }

  private judge(block: BlockId, idom: BlockId, guess: BlockId): Verdict {
    if (guess === idom)
      return right(
        `Every path to ${b(block)} passes through ${b(idom)}, and no nearer block can say that.`,
      );
    if (this.result.dominates(guess, block))
      return wrong(
        `${b(guess)} does dominate ${b(block)}, but another dominator lies between the two.`,
      );
    const path = pathAround(this.flow, block, guess).map(blockName);
    return wrong(
      `${b(guess)} does not dominate ${b(block)}: the path ${code(path.join(" → "))} avoids it.`,
    );
  }
}

/** A shortest path from the entry to `target` that does not pass through `avoided`. */
function pathAround(flow: Flow, target: BlockId, avoided: BlockId): BlockId[] {
  const paths = new Map(flow.nodes.slice(0, 1).map((entry) => [entry, [entry]]));
  for (const [block, path] of paths) {
    for (const next of flow.successors(block)) {
      if (next !== avoided && !paths.has(next)) paths.set(next, [...path, next]);
    }
  }
  return present(paths.get(target));
}
