import { type Flow, flowOf } from "../../model/flow";
import type { RecordedFunction, Replay } from "../../recording";
import { useExplorer } from "../../shell/context";

export const NO_SSA_CONSTRUCTION =
  "The compiler did not need this algorithm here. It runs when variables are promoted to SSA values, which takes `-O1` or more and a variable that is assigned on more than one path.";

export interface Run<Algorithm> {
  replay: Replay & { algorithm: Algorithm };
  /** The events to step through. */
  steps: EventsOf<Algorithm>;
  /** The function as the algorithm found it. */
  flow: Flow;
  /** The titles of all the algorithm's runs. */
  runs: string[];
}

/** The run of an algorithm that the URL asks for. Undefined if it never ran. */
export function useRun<Algorithm extends Replay["algorithm"]>(
  algorithm: Algorithm,
): Run<Algorithm> | undefined {
  const { subject, route } = useExplorer();
  const replays = subject.replays.filter(
    (replay): replay is Run<Algorithm>["replay"] => replay.algorithm === algorithm,
  );
  const replay = replays[route.run] ?? replays[0];
  const runs = replays.map(
    ({ stage }, index) => `Run ${index + 1}: ${subject.stages[stage]?.name ?? ""}`,
  );
  if (!replay) return undefined;
  const steps = stepsOf(replay) as EventsOf<Algorithm>;
  return { replay, steps, flow: flowOf(subject, replay.before), runs };
}

/** A replay also holds what the rest of its stage reported, until the next snapshot. */
const OWN_EVENTS: Record<Replay["algorithm"], RegExp> = {
  dominators: /^dom\./,
  frontiers: /^frontier\./,
  phis: /^(phi|live)\./,
  rename: /^rename\./,
  sccp: /^sccp\./,
  spill: /^spill\./,
  regalloc: /^(color|copies)\./,
};

export function stepsOf({ algorithm, events, omitted }: Replay): { kind: string }[] {
  const own = events.filter(({ kind }) => OWN_EVENTS[algorithm].test(kind));
  if (omitted === 0) return own;
  // A run that was cut short still has its results, but the steps do not lead to them.
  return own.slice(0, own.findLastIndex(({ kind }) => !kind.endsWith(".result")) + 1);
}

/** The events of the analysis that `user` builds on: the last of its kind to run before. */
export function eventsBefore<Algorithm extends Replay["algorithm"]>(
  { replays }: RecordedFunction,
  user: Replay,
  algorithm: Algorithm,
): EventsOf<Algorithm> {
  const earlier = replays.slice(0, replays.indexOf(user));
  return (earlier.findLast((replay) => replay.algorithm === algorithm)?.events ??
    []) as EventsOf<Algorithm>;
}

type EventsOf<Algorithm> = Extract<Replay, { algorithm: Algorithm }>["events"];
