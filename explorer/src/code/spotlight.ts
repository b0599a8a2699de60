// The source line that a replay's present step is about. It bypasses the shared context, so that
// marking it draws only the source again.
import { useLayoutEffect, useState } from "preact/hooks";

import type { Instruction, Position } from "../recording";

let spotlit: Position | undefined;
let notify: ((position: Position | undefined) => void) | undefined;

/** Marks an instruction's line for as long as the caller is on the page. */
export function useSpotlightOn(instruction: Instruction | undefined): void {
  useLayoutEffect(() => {
    if (!instruction) return undefined;
    const show = (position?: Position) => {
      spotlit = position;
      notify?.(position);
    };
    show(instruction.call ?? instruction.position);
    return () => show();
  }, [instruction]);
}

export function useSpotlight(): Position | undefined {
  const [position, setPosition] = useState(spotlit);
  useLayoutEffect(() => {
    notify = setPosition;
    setPosition(spotlit);
  }, []);
  return position;
}
