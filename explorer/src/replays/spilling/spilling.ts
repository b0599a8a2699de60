// Replays the walk that lowers register pressure: see regalloc/spilling/spiller.cpp.
import type {
  AllocatorEvent,
  SpillEnter,
  SpillEvict,
  SpillReload,
  SpillResult,
} from "../../allocator_events";
import { Lists } from "../../model/lookup";
import { b, code, count, figure, list } from "../../model/words";
import type { BlockId, ValueId } from "../../recording";
import { askForOne, type Question, right, wrong } from "../player/question";
import type { Story } from "../player/story";
import type { Ranges } from "./ranges";

export type SpillStep = SpillEnter | SpillEvict | SpillReload | SpillResult;

export function stepsFor(ranges: Ranges, events: readonly AllocatorEvent[]): SpillStep[] {
  return events.filter((event): event is SpillStep => {
    if (event.kind === "spill.evict" || event.kind === "spill.reload")
      return ranges.has(event.value);
    return event.kind === "spill.result" || event.kind === "spill.enter";
  });
}

export interface Move {
  point: number;
  event: SpillEvict | SpillReload;
}

export class SpillingStory implements Story<SpillStep> {
  readonly moves = new Lists<ValueId, Move>();
  /** The values that have been in memory, each with the first reason. */
  readonly spilled = new Map<ValueId, SpillEvict | SpillEnter>();
  /** The last point that the walk has decided. */
  horizon: number;
  last?: SpillStep;
  private readonly residents = new Map<BlockId, Set<ValueId>>();

  constructor(
    private readonly ranges: Ranges,
    hasSteps: boolean,
  ) {
    this.horizon = hasSteps ? -1 : Infinity;
  }

  apply(event: SpillStep): string {
    this.last = event;
    switch (event.kind) {
      case "spill.enter":
        return this.enter(event);
      case "spill.evict":
        return this.evict(event);
      case "spill.reload":
        return this.reload(event);
      case "spill.result":
        this.horizon = Infinity;
        if (this.spilled.size === 0)
          return "The values of this class fit everywhere, so none is spilled.";
        return `The values now fit at every point, and ${count(this.spilled.size, "value")} had to leave the registers for a while.`;
    }
  }

  /** For a value that is live at a point up to the horizon. */
  isInRegister(value: ValueId, point: number): boolean {
    const { block, blockStart = 0 } = this.ranges.points[point] ?? {};
    const move = this.moves
      .of(value)
      .findLast((each) => blockStart <= each.point && each.point <= point);
    if (move) return move.event.kind === "spill.reload";
    const { flow } = this.ranges;
    if (flow.blockOf(value) === block && flow.instruction(value)?.opcode !== "phi") return true;
    return (block && this.residents.get(block.id)?.has(value)) ?? true;
  }

  private name(value: ValueId): string {
    return code(this.ranges.flow.nameOf(value));
  }

  private enter(event: SpillEnter): string {
    const { ranges } = this;
    const ofClass = (values: ValueId[]) => values.filter((value) => ranges.has(value));
    const [residents, inMemory] = [ofClass(event.residents), ofClass(event.in_memory)];
    this.residents.set(event.block, new Set(residents));
    this.horizon = ranges.startOf(ranges.flow.block(event.block)) ?? this.horizon;
    for (const value of inMemory) this.noteSpill(value, event);
    const left =
      inMemory.length > 0
        ? `, and leaves ${list(inMemory.map((value) => this.name(value)))} in memory, where a register would cost more than it saves`
        : "";
    return `The walk enters ${b(event.block)} with ${count(residents.length, "value")} in registers${left}.`;
  }

  private noteSpill(value: ValueId, reason: SpillEvict | SpillEnter): void {
    if (!this.spilled.has(value)) this.spilled.set(value, reason);
  }

  private noteMove(event: SpillEvict | SpillReload): void {
    this.horizon = this.ranges.pointOf(event.before) ?? this.horizon;
    if (event.kind === "spill.reload" && event.is_in_place) return;
    this.moves.add(event.value, { point: this.horizon, event });
  }

  private evict(event: SpillEvict): string {
    this.noteMove(event);
    this.noteSpill(event.value, event);
    const fate = {
      store: "goes to memory",
      saved: "gives up its register, as its slot already holds it",
      constant: "is dropped, to be made again later",
    }[event.how];
    return `${this.shortage(event)}, so ${this.name(event.value)} ${fate}: ${this.comparison(event)}.`;
  }

  private shortage({ cause, room }: SpillEvict): string {
    const need = { call: "The call", reload: "A reload", instruction: "The instruction" }[cause];
    return `${need} leaves room for ${count(room, "value")}`;
  }

  private comparison({
    cost,
    runner_up: runnerUp,
    runner_up_cost: runnerUpCost,
  }: SpillEvict): string {
    if (runnerUp === null) return `it costs ${figure(cost)}, and no other could go`;
    return `it costs ${figure(cost)}, against ${figure(runnerUpCost)} for the runner-up, ${this.name(runnerUp)}`;
  }

  private reload(event: SpillReload): string {
    this.noteMove(event);
    const remedy = event.is_in_place
      ? "the instruction reads its slot in place"
      : event.is_constant
        ? "it is made again"
        : "it is reloaded";
    return `${this.name(event.value)} is needed but has no register, so ${remedy}.`;
  }

  // With a tie there may be more right answers than the two that are recorded, so none is asked for.
  ask(next: SpillStep): Question | undefined {
    if (
      next.kind !== "spill.evict" ||
      next.runner_up === null ||
      figure(next.runner_up_cost) === figure(next.cost)
    )
      return undefined;
    const { ranges } = this;
    const point = ranges.pointOf(next.before) ?? 0;
    const held = ranges.all.filter(
      (range) => ranges.isLiveBefore(range, point) && this.isInRegister(range.value, point),
    );
    const judge = (guess: ValueId) => {
      if (guess === next.value)
        return right(`Of those that may go it is the cheapest: ${this.comparison(next)}.`);
      if (guess === next.runner_up)
        return wrong(
          `It is the runner-up: it costs ${figure(next.runner_up_cost)}, and another only ${figure(next.cost)}.`,
        );
      const isUsedHere = ranges.flow.instruction(next.before)?.operands.includes(guess);
      return wrong(
        isUsedHere
          ? `This very instruction reads ${this.name(guess)}.`
          : `${this.name(guess)} would cost more than at least two others, being needed sooner or more often.`,
      );
    };
    return askForOne({
      prompt: `${this.shortage(next)} at ${code(ranges.flow.instruction(next.before)?.text ?? "")}. Which is cheapest to evict?`,
      choices: [...new Set([...held.map(({ value }) => value), next.value, next.runner_up])],
      label: (value) => ranges.flow.nameOf(value),
      judge,
    });
  }
}
