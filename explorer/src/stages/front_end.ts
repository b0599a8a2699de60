// What the views of the front end share.
import type { Position } from "../recording";

export const NO_FRONT_END = "This function was not compiled from C.";

export function positionText(position: Position | null): string {
  return position ? `${position[1]}:${position[2]}` : "";
}
