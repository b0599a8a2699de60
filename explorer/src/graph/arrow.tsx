import { curveBasis, line } from "d3-shape";

import { classes } from "../widgets/classes";
import type { Tone } from "../widgets/tone";
import type { Point } from "./geometry";

export interface ArrowLook {
  tone?: Tone;
  label?: string;
}

const curve = line<Point>(
  ({ x }) => x,
  ({ y }) => y,
).curve(curveBasis);

/** A smooth arrow from the first point to the last, drawn toward those between. */
export function Arrow({ points, tone, label }: ArrowLook & { points: Point[] }) {
  const [start, second] = points;
  const [beforeEnd, end] = points.slice(-2);
  if (!start || !second || !beforeEnd || !end) return null;
  const degrees = (Math.atan2(end.y - beforeEnd.y, end.x - beforeEnd.x) * 180) / Math.PI;
  const along = Math.min(0.8, 16 / Math.hypot(second.x - start.x, second.y - start.y));
  return (
    <g class={classes("arrow", tone)}>
      <path class="shaft" d={curve(points) ?? ""} />
      <path
        class="head"
        d="M1 0L-8 -4L-8 4Z"
        transform={`translate(${end.x} ${end.y}) rotate(${degrees})`}
      />
      {label && (
        <text
          x={start.x + (second.x - start.x) * along}
          y={start.y + (second.y - start.y) * along + 4}
        >
          {label}
        </text>
      )}
    </g>
  );
}
