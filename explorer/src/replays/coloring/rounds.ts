// Sorts the allocator's events into rounds of coloring, and those into steps.
import type { AllocatorEvent, ColorChange, ColorGraph } from "../../allocator_events";
import type { EventOf } from "../player/story";

/** The last changes of register are one step, as only all of them together leave a legal coloring. */
export interface Realignment {
  kind: "color.realign";
  changes: ColorChange[];
}

export type ColorStep =
  Exclude<EventOf<AllocatorEvent, `color.${string}`>, ColorGraph> | Realignment;

export interface Round {
  graph: ColorGraph;
  steps: ColorStep[];
}

export function roundsOf(events: readonly AllocatorEvent[]): Round[] {
  const rounds: Round[] = [];
  for (const event of events) {
    const steps = rounds.at(-1)?.steps ?? [];
    const last = steps.at(-1);
    if (event.kind === "color.graph") {
      rounds.push({ graph: event, steps: [] });
    } else if (event.kind === "color.change" && event.to_make_way_for === null) {
      if (last?.kind === "color.realign") last.changes.push(event);
      else steps.push({ kind: "color.realign", changes: [event] });
    } else if (event.kind.startsWith("color.")) {
      steps.push(event as ColorStep);
    }
  }
  return rounds;
}

export const PARTS: Record<ColorStep["kind"], string | undefined> = {
  "color.merge": "Coalesce",
  "color.refuse": "Coalesce",
  "color.simplify": "Simplify",
  "color.select": "Select",
  "color.change": undefined,
  "color.spill": undefined,
  "color.realign": "Realign",
  "color.result": "Result",
};
