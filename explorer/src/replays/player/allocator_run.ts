import type { AllocatorEvent } from "../../allocator_events";
import { type Flow, flowOf } from "../../model/flow";
import type { RecordedFunction } from "../../recording";
import { stepsOf } from "./runs";

export interface AllocatorRun {
  events: AllocatorEvent[];
  /** The snapshot whose values the events name. */
  flow: Flow;
  omitted: number;
}

/** What the allocator reported in one of its two stages. Undefined if it did not run. */
export function allocatorRun(
  subject: RecordedFunction,
  stage: "spill" | "regalloc",
): AllocatorRun | undefined {
  const replay = subject.replays.find(({ algorithm }) => algorithm === stage);
  return (
    replay && {
      events: stepsOf(replay) as AllocatorEvent[],
      flow: flowOf(subject, stage === "spill" ? replay.before : replay.after),
      omitted: replay.omitted,
    }
  );
}
