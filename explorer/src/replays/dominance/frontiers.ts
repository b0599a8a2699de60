// Replays the search for dominance frontiers: see ssa/analysis/dominators.cpp.
import type { Flow } from "../../model/flow";
import { Lists, ofKind } from "../../model/lookup";
import { b, blockList } from "../../model/words";
import type { BlockId, FrontierEvent } from "../../recording";
import { askForBlocks, type Question } from "../player/question";
import type { Story } from "../player/story";
import type { Dominance } from "./dominance";

type Climb = Exclude<FrontierEvent, { kind: "frontier.result" }>;

export class FrontiersStory implements Story<FrontierEvent> {
  readonly frontiers = new Lists<BlockId, BlockId>();
  climb?: Climb;

  constructor(
    private readonly flow: Flow,
    private readonly dominance: Dominance,
    private readonly events: readonly FrontierEvent[],
  ) {}

  apply(event: FrontierEvent): string {
    if (event.kind === "frontier.result") {
      this.climb = undefined;
      return "Every frontier is complete: a definition in a block may need a phi in each block of its frontier.";
    }
    this.climb = event;
    const { join, predecessor, runner } = event;
    const arrival =
      runner === predecessor
        ? `A runner starts at ${b(runner)}, a predecessor of ${b(join)}`
        : `The runner climbs the dominator tree to ${b(runner)}`;
    if (event.kind === "frontier.add") {
      this.frontiers.add(runner, join);
      return `${arrival}; ${b(runner)} does not strictly dominate ${b(join)}, and so gets it in its frontier.`;
    }
    return `${arrival}, and stops: ${event.at_idom ? `that is the immediate dominator of ${b(join)}` : "an earlier runner has been there"}.`;
  }

  ask(next: FrontierEvent): Question | undefined {
    if (next.kind === "frontier.result" || next.join === this.climb?.join) return undefined;
    const { join } = next;
    const predecessors = this.flow.predecessors(join);
    if (predecessors.length < 2) return undefined;
    const frontiers = ofKind(this.events, "frontier.result").flatMap((result) => result.frontiers);
    const dominated = (block: BlockId) =>
      predecessors.filter((each) => this.dominance.dominates(block, each));
    return askForBlocks({
      prompt: `Which blocks have ${b(join)} in their dominance frontier?`,
      node: join,
      flow: this.flow,
      near: [join],
      answer: frontiers.filter(([, frontier]) => frontier.includes(join)).map(([block]) => block),
      whyIn: (block) =>
        `${b(block)} is missing: of the predecessors of ${b(join)} it dominates ${blockList(dominated(block))}, yet it does not strictly dominate ${b(join)}.`,
      whyOut: (block) =>
        dominated(block).length > 0
          ? `${b(block)} strictly dominates ${b(join)}, so its dominance does not end there.`
          : `${b(block)} dominates no predecessor of ${b(join)}.`,
      praise: `These dominate a predecessor of ${b(join)}, but do not strictly dominate it.`,
    });
  }
}
