// The bars that show how many values want a register at each point, against the limit there.
import { present } from "../../model/lookup";
import { classes } from "../../widgets/classes";
import type { Ranges } from "./ranges";
import { ROW, type Sheet } from "./sheet";
import type { SpillingStory } from "./spilling";

const BAR_UNIT = 5;

interface Props {
  ranges: Ranges;
  story: SpillingStory;
  sheet: Sheet;
}

export function widthOfPressure({ limits }: Ranges): number {
  return Math.max(limits.registers, limits.peak) * BAR_UNIT + 56;
}

export function Pressure({ x, ...props }: Props & { x: number }) {
  return (
    <g transform={`translate(${x} 0)`}>
      {props.sheet.points.map((point) => (
        <Bar {...props} point={point} />
      ))}
    </g>
  );
}

/** The outer bar counts the live values, and the inner one those that are left in registers. */
function Bar({ ranges, story, sheet, point }: Props & { point: number }) {
  const { isCall } = present(ranges.points[point]);
  // At a call, what counts is what lives through it.
  const live = sheet.ranges.filter(
    (range) =>
      ranges.isLiveBefore(range, point) && (!isCall || ranges.isLiveBefore(range, point + 1)),
  );
  const held =
    point <= story.horizon ? live.filter(({ value }) => story.isInRegister(value, point)) : live;
  const limit = isCall ? ranges.limits.call_capacity : ranges.limits.registers;
  return (
    <g
      class={classes("pressure", held.length > limit && "over")}
      transform={`translate(0 ${sheet.top(point)})`}
    >
      <rect class="wanted" y={3} width={live.length * BAR_UNIT} height={ROW - 6} />
      <rect class="held" y={3} width={held.length * BAR_UNIT} height={ROW - 6} />
      <path class="limit" d={`M${limit * BAR_UNIT} 0v${ROW}`} />
      <text x={Math.max(live.length, ranges.limits.registers) * BAR_UNIT + 6} y={13}>
        {held.length < live.length ? `${held.length}/${live.length}` : live.length}
        {held.length > limit && " !"}
      </text>
    </g>
  );
}
