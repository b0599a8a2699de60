// Replays Cytron's placement of phis, pruned by liveness: see ssa/construction.cpp.
import type { Flow } from "../../model/flow";
import { Lists, ofKind, present } from "../../model/lookup";
import { b, count } from "../../model/words";
import type { BlockId, PhiEvent } from "../../recording";
import { askForBlocks, type Question } from "../player/question";
import type { EventOf, Story } from "../player/story";
import { type PlacementEvent, v, type Variable, whereAssigned } from "./variables";

type Decision = EventOf<PhiEvent, "phi.placed" | "phi.pruned">;

export const isAboutPhis = (event: PlacementEvent): event is PhiEvent =>
  event.kind.startsWith("phi.");

export class PhisStory implements Story<PhiEvent> {
  /** The variables with a phi in each block, and those whose phi pruning skipped. */
  readonly placed = new Lists<BlockId, string>();
  readonly skipped = new Lists<BlockId, string>();
  variable?: Variable;
  decision?: Decision;

  constructor(
    private readonly flow: Flow,
    private readonly events: readonly PlacementEvent[],
  ) {}

  apply(event: PhiEvent): string {
    this.decision = undefined;
    switch (event.kind) {
      case "phi.variable":
        this.variable = event;
        return `${whereAssigned(event)}, and may need a phi wherever the dominance of an assignment ends.`;
      case "phi.placed":
      case "phi.pruned":
        return this.decide(event, present(this.variable));
      case "phi.result":
        this.variable = undefined;
        return `The function gets ${count(event.phis.length, "phi")}, and pruning has skipped ${[...this.skipped.values()].flat().length}.`;
    }
  }

  private decide(decision: Decision, variable: Variable): string {
    this.decision = decision;
    const { block, kind } = decision;
    if (kind === "phi.pruned") {
      this.skipped.add(block, variable.text);
      return `${this.frontierReason(decision, variable)}, but the variable is dead there, so pruning skips the phi.`;
    }
    this.placed.add(block, variable.text);
    return `${this.frontierReason(decision, variable)}, so different values meet there and it gets a phi.`;
  }

  private frontierReason({ block, from }: Decision, variable: Variable): string {
    const source = variable.defining.includes(from) ? "which assigns" : "where a phi defines";
    return `${b(block)} is in the frontier of ${b(from)}, ${source} ${v(variable)}`;
  }

  ask(): Question | undefined {
    const { variable, events, flow } = this;
    if (!variable || this.decision) return undefined;
    const decisions = [...ofKind(events, "phi.placed"), ...ofKind(events, "phi.pruned")].filter(
      ({ slot }) => slot === variable.slot,
    );
    const decisionAt = (block: BlockId) => decisions.find((each) => each.block === block);
    const whyOut = (block: BlockId) => {
      const pruned = decisionAt(block);
      if (pruned)
        return `${this.frontierReason(pruned, variable)}, but nothing would read a phi there: the variable is dead.`;
      if (flow.predecessors(block).length < 2)
        return `${b(block)} is not a join, so no two values can meet there.`;
      return `${b(block)} is in the frontier of no block that assigns ${v(variable)} or has a phi for it.`;
    };
    return askForBlocks({
      prompt: `Which blocks get a phi for ${v(variable)}?`,
      flow,
      near: [...decisions.map(({ block }) => block), ...variable.defining],
      answer: ofKind(decisions, "phi.placed").map(({ block }) => block),
      whyIn: (block) =>
        `One is missing: ${this.frontierReason(present(decisionAt(block)), variable)}.`,
      whyOut,
      praise:
        "A phi goes in the iterated frontier of the assignments, unless pruning finds the variable dead.",
    });
  }
}
