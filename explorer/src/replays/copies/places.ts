import type { CopiesSequenced, Place } from "../../allocator_events";
import type { Flow } from "../../model/flow";
import { blockName } from "../../model/words";

export type Move = CopiesSequenced["moves"][number];

export const CONSTANT = "constant";

export function moveText([to, from, how]: Move): string {
  return how === "swap" ? `swap ${to}, ${from}` : `${to} ← ${from}`;
}

export function titleOf(flow: Flow, { block, successor, before }: CopiesSequenced): string {
  if (successor !== null) return `${blockName(block)} → ${blockName(successor)}`;
  return `${blockName(block)}, before ${flow.instruction(before)?.name ?? flow.instruction(before)?.text.split(" ")[0] ?? "its end"}`;
}

/** What the registers and slots of a parallel copy hold, by the names of values, as moves run. */
export class Places {
  readonly all: Place[];
  /** What each destination should hold in the end. */
  readonly wanted = new Map<Place, string>();
  readonly initial = new Map<Place, string>();
  readonly contents: Map<Place, string>;

  constructor(flow: Flow, { copies, moves, lost }: CopiesSequenced) {
    for (const [place, value] of lost) this.initial.set(place, flow.nameOf(value));
    for (const [to, from, source] of copies) {
      if (from !== CONSTANT && !this.initial.has(from)) this.initial.set(from, flow.nameOf(source));
      this.wanted.set(to, this.initial.get(from) ?? CONSTANT);
    }
    this.contents = new Map(this.initial);
    this.all = [...new Set([...copies, ...moves].flatMap(([to, from]) => [to, from]))].filter(
      (place) => place !== CONSTANT,
    );
  }

  run([to, from, how]: Move): void {
    const [arriving, leaving] = [this.read(from), this.read(to)];
    this.contents.set(to, arriving);
    if (how === "swap") this.contents.set(from, leaving);
  }

  read(place: Place): string {
    return place === CONSTANT ? CONSTANT : (this.contents.get(place) ?? "");
  }

  isDone(place: Place): boolean {
    return this.read(place) === this.wanted.get(place);
  }
}
