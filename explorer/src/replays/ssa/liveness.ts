// Replays how a variable's liveness spreads backward: see ssa/analysis/liveness.h.
import type { Flow } from "../../model/flow";
import { Lists, ofKind, present } from "../../model/lookup";
import { b, blockList, count } from "../../model/words";
import type { BlockId, LivenessEvent } from "../../recording";
import { askForBlocks, type Question } from "../player/question";
import type { EventOf, Story } from "../player/story";
import { type PlacementEvent, v, type Variable, whereAssigned } from "./variables";

type Edge = EventOf<LivenessEvent, "live.edge">;

export const isAboutLiveness = ({ kind }: PlacementEvent) =>
  kind !== "phi.placed" && kind !== "phi.pruned";

export class LivenessStory implements Story<PlacementEvent> {
  /** Of all the variables so far. */
  readonly liveIn = new Lists<BlockId, string>();
  variable?: Variable;
  /** The blocks into which the present variable is live, each with the round that found it. */
  rounds = new Map<BlockId, number>();
  liveEdges = new Lists<BlockId, BlockId>();
  edge?: Edge;
  private hasJustStarted = false;

  constructor(
    private readonly flow: Flow,
    private readonly events: readonly PlacementEvent[],
  ) {}

  apply(event: PlacementEvent): string {
    this.hasJustStarted = event.kind === "phi.variable";
    this.edge = event.kind === "live.edge" ? event : undefined;
    if (event.kind === "phi.variable") return this.start(event);
    if (event.kind === "live.edge") return this.follow(event);
    if (event.kind === "live.result") return this.settle();
    return "That was the last variable; the table now has the live set at the start of each block.";
  }

  private start(variable: Variable): string {
    this.variable = variable;
    this.rounds = new Map();
    this.liveEdges = new Lists();
    for (const block of variable.exposed) this.markLive(block, 0);
    return `Round 0: ${whereAssigned(variable)}; it is live into ${blockList(variable.exposed)}, where it is read before any assignment.`;
  }

  private markLive(block: BlockId, round: number): void {
    this.rounds.set(block, round);
    this.liveIn.add(block, present(this.variable).text);
  }

  private follow({ round, from, block, outcome }: Edge): string {
    this.liveEdges.add(block, from);
    if (outcome === "live") this.markLive(block, round);
    const consequence = {
      live: "which does not assign it, so it is live into that block too",
      known: "into which it is already known to be live",
      defined: "which assigns it, so the walk ends there",
    }[outcome];
    return `Round ${round}: ${v(present(this.variable))} is live into ${b(from)}, hence out of ${b(block)}, ${consequence}.`;
  }

  private settle(): string {
    const rounds = [...this.rounds.values()].reduce((most, round) => Math.max(most, round), 0);
    return `Round ${rounds + 1} has added no block, so ${v(present(this.variable))} has settled: it is live into ${count(this.rounds.size, "block")}.`;
  }

  ask(): Question | undefined {
    const { variable, events } = this;
    const result =
      this.hasJustStarted &&
      ofKind(events, "live.result").find(({ slot }) => slot === variable?.slot);
    if (!variable || !result) return undefined;
    const whyIn = (block: BlockId) => {
      if (variable.exposed.includes(block))
        return `${b(block)} is missing: it reads ${v(variable)} before any assignment.`;
      const needing = this.flow.successors(block).filter((next) => result.blocks.includes(next));
      return `${b(block)} is missing: it does not assign ${v(variable)}, which is live into its successor ${blockList(needing.slice(0, 1))}.`;
    };
    return askForBlocks({
      prompt: `When it has settled, into which blocks is ${v(variable)} live?`,
      flow: this.flow,
      near: variable.defining,
      answer: result.blocks,
      whyIn,
      whyOut: (block) =>
        variable.defining.includes(block)
          ? `${b(block)} assigns ${v(variable)} before reading it, so the value that comes in is dead.`
          : `No path from the start of ${b(block)} reaches a read of ${v(variable)} without passing an assignment.`,
      praise: "From the start of each of these, some path reaches a read before any assignment.",
    });
  }
}
