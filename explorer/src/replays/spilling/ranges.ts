// The live ranges of one register class, along the order in which the spiller walks.
import type { RegisterClass, SpillPressure, SpillRange } from "../../allocator_events";
import type { Flow, FlowBlock } from "../../model/flow";
import { ofKind, present } from "../../model/lookup";
import type { Instruction, ValueId } from "../../recording";
import type { AllocatorRun } from "../player/allocator_run";

export interface Point {
  instruction: Instruction;
  block: FlowBlock;
  /** The index of the block's first point. */
  blockStart: number;
  isCall: boolean;
}

export class Ranges {
  readonly flow: Flow;
  readonly limits: SpillPressure;
  readonly points: Point[] = [];
  readonly all: SpillRange[];
  private readonly indices = new Map<ValueId, number>();
  private readonly values: Set<ValueId>;

  constructor({ events, flow }: AllocatorRun, registerClass: RegisterClass) {
    this.flow = flow;
    this.limits = present(
      ofKind(events, "spill.pressure").find((each) => each.class === registerClass),
    );
    this.all = ofKind(events, "spill.range").filter((range) => range.class === registerClass);
    this.values = new Set(this.all.map(({ value }) => value));
    for (const { instructions, calls } of ofKind(events, "spill.points")) {
      const isCall = new Set(calls);
      for (const value of instructions) this.addPoint(value, isCall.has(value));
    }
  }

  private addPoint(value: ValueId, isCall: boolean): void {
    const block = present(this.flow.blockOf(value));
    const previous = this.points.at(-1);
    const blockStart = previous?.block === block ? previous.blockStart : this.points.length;
    this.indices.set(value, this.points.length);
    this.points.push({
      instruction: present(this.flow.instruction(value)),
      block,
      blockStart,
      isCall,
    });
  }

  has(value: ValueId): boolean {
    return this.values.has(value);
  }

  /** The point just before an instruction. */
  pointOf(instruction: ValueId): number | undefined {
    return this.indices.get(instruction);
  }

  startOf(block: FlowBlock): number | undefined {
    return block.instructions
      .map(({ id }) => this.pointOf(id))
      .find((point) => point !== undefined);
  }

  /** Those that touch the points from `first` to `last`. */
  between(first: number, last: number): SpillRange[] {
    return this.all.filter(({ spans }) =>
      spans.some(([start, end]) => start <= last && end >= first),
    );
  }

  /** Whether the value needs a place just before the instruction at a point. */
  isLiveBefore({ value, spans }: SpillRange, point: number): boolean {
    return (
      this.pointOf(value) !== point && spans.some(([start, end]) => start <= point && point <= end)
    );
  }
}
