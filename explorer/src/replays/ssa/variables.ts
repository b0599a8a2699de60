// What the replays of liveness and of phi placement share: they take one variable at a time.
import { blockList, code } from "../../model/words";
import type { BlockId, LivenessEvent, PhiEvent } from "../../recording";
import type { EventOf } from "../player/story";

export type PlacementEvent = LivenessEvent | PhiEvent;
export type Variable = EventOf<PhiEvent, "phi.variable">;

export const v = (variable: Variable) => code(variable.text);

export function partOf(event: PlacementEvent): string | undefined {
  return event.kind === "phi.variable"
    ? event.text
    : event.kind === "phi.result"
      ? "Result"
      : undefined;
}

export function whereAssigned(variable: Variable): string {
  return `${v(variable)} is assigned in ${blockList(variable.defining)}`;
}

/** What a block does with the variable. */
export function roleOf(variable: Variable | undefined, block: BlockId): string {
  const roles = [
    variable?.exposed.includes(block) && "reads",
    variable?.defining.includes(block) && "assigns",
  ];
  return roles.filter(Boolean).join(", then ");
}
