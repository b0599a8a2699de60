import type { SpillRange } from "../../allocator_events";
import type { Ranges } from "./ranges";

export const ROW = 18;
/** Room for the names above the columns. */
export const TOP = 72;

/** The stretch of a function that the chart shows. */
export interface Sheet {
  first: number;
  last: number;
  points: number[];
  ranges: SpillRange[];
  /** The upper edge of a point's row. */
  top: (point: number) => number;
}

export function sheetOf(ranges: Ranges, first: number, last: number): Sheet {
  const definedAt = ({ value }: SpillRange) => ranges.pointOf(value) ?? 0;
  return {
    first,
    last,
    points: Array.from({ length: last - first + 1 }, (_, offset) => first + offset),
    ranges: ranges.between(first, last).sort((one, other) => definedAt(one) - definedAt(other)),
    top: (point) => TOP + (point - first) * ROW,
  };
}
