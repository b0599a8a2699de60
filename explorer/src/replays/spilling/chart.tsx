// Instructions down the side, a column for each live range, and the pressure on the right.
import { useMemo, useRef, useState } from "preact/hooks";

import { InstructionText } from "../../code/instruction_text";
import { useSpotlightOn } from "../../code/spotlight";
import { CHARACTER_WIDTH } from "../../graph/box_node";
import { Canvas } from "../../graph/canvas";
import { present } from "../../model/lookup";
import { blockName, shortened } from "../../model/words";
import { useExplorer } from "../../shell/context";
import { classes } from "../../widgets/classes";
import { useLatest } from "../../widgets/use_latest";
import { Pressure, widthOfPressure } from "./pressure";
import { ChartLegend, RangeColumn } from "./range_column";
import { sheetOf, ROW, type Sheet, TOP } from "./sheet";
import type { Ranges } from "./ranges";
import type { SpillingStory } from "./spilling";

const WHOLE_FUNCTION = 120; // points
const STRETCH = 26;
const TEXT_COLUMNS = 34;
const TEXT_LEFT = 50;
const RANGES_LEFT = TEXT_LEFT + TEXT_COLUMNS * CHARACTER_WIDTH + 16;
const COLUMN = 15;

interface Props {
  ranges: Ranges;
  story: SpillingStory;
}

/** The points to draw. In a long function they stay the same for as long as they hold `center`. */
function useSheet(ranges: Ranges, center: number): Sheet {
  const total = ranges.points.length;
  const length = total <= WHOLE_FUNCTION ? total : STRETCH;
  const start = useRef(0);
  if (center < start.current || center >= start.current + length) {
    start.current = Math.max(0, Math.min(center - Math.floor(length / 4), total - length));
  }
  return useMemo(() => sheetOf(ranges, start.current, start.current + length - 1), [start.current]);
}

export function Chart({ ranges, story }: Props) {
  const { selection } = useExplorer();
  const isWalking = story.horizon >= 0 && story.horizon < Infinity;
  const selected = ranges.points.findIndex(({ instruction, block }) =>
    selection.hasInstruction(instruction, block),
  );
  const center =
    useLatest(isWalking ? story.horizon : undefined, selected < 0 ? undefined : selected) ?? 0;
  useSpotlightOn(ranges.points[story.horizon]?.instruction);
  const [turnedTo, turnTo] = useState<number>();
  const inSight = useLatest(center, turnedTo) ?? 0;
  const sheet = useSheet(ranges, inSight);
  const barsLeft = RANGES_LEFT + sheet.ranges.length * COLUMN + 24;
  const size = useMemo(() => {
    return {
      x: 0,
      y: 0,
      width: barsLeft + widthOfPressure(ranges),
      height: sheet.top(sheet.last + 1),
    };
  }, [sheet]);
  return (
    <Canvas
      extent={size}
      focus={{ x: 0, y: sheet.top(inSight) - TOP, width: size.width, height: TOP + 2 * ROW }}
      legend={
        <>
          <Pages sheet={sheet} total={ranges.points.length} turnTo={turnTo} />
          <ChartLegend />
        </>
      }
    >
      {sheet.points.map((point) => (
        <Row
          ranges={ranges}
          point={point}
          y={sheet.top(point)}
          width={size.width}
          isCurrent={point === story.horizon}
        />
      ))}
      {sheet.ranges.map((range, column) => (
        <RangeColumn
          ranges={ranges}
          story={story}
          sheet={sheet}
          range={range}
          x={RANGES_LEFT + column * COLUMN}
        />
      ))}
      <Pressure ranges={ranges} story={story} sheet={sheet} x={barsLeft} />
      <Headings ranges={ranges} story={story} sheet={sheet} barsLeft={barsLeft} />
    </Canvas>
  );
}

function Headings({
  ranges,
  story: { last },
  sheet,
  barsLeft,
}: Props & { sheet: Sheet; barsLeft: number }) {
  const { registers, call_capacity: callCapacity } = ranges.limits;
  const current = last && "value" in last ? last.value : undefined;
  return (
    <g class="sticky">
      <rect x={-8} width={barsLeft + widthOfPressure(ranges) + 8} height={TOP - 2} />
      {sheet.ranges.map(({ value }, column) => (
        <text
          class={classes("caption", value === current && "current")}
          transform={`translate(${RANGES_LEFT + column * COLUMN + 4} ${TOP - 6}) rotate(-90)`}
        >
          {shortened(ranges.flow.nameOf(value), 10)}
        </text>
      ))}
      {["pressure", `limit ${registers}`, `at a call ${callCapacity}`].map((text, row) => (
        <text class="caption" x={barsLeft} y={TOP - 36 + 14 * row}>
          {text}
        </text>
      ))}
    </g>
  );
}

function Pages({
  sheet: { first, last },
  total,
  turnTo,
}: {
  sheet: Sheet;
  total: number;
  turnTo: (point: number) => void;
}) {
  if (total <= WHOLE_FUNCTION) return null;
  return (
    <span>
      <button
        aria-label="Earlier instructions"
        onClick={() => turnTo(Math.max(0, first - STRETCH / 2))}
      >
        ↑
      </button>
      <button aria-label="Later instructions" onClick={() => turnTo(Math.min(total - 1, last + 1))}>
        ↓
      </button>
      <b>
        {first + 1}–{last + 1} of {total}
      </b>
    </span>
  );
}

interface RowProps {
  ranges: Ranges;
  point: number;
  y: number;
  width: number;
  isCurrent: boolean;
}

function Row({ ranges, point, y, width, isCurrent }: RowProps) {
  const { selection, selectValue } = useExplorer();
  const { instruction, block, blockStart } = present(ranges.points[point]);
  return (
    <g
      class={classes(
        "line",
        isCurrent && "current",
        selection.hasInstruction(instruction, block) && "selected",
      )}
      transform={`translate(0 ${y})`}
      onClick={() => selectValue(instruction)}
    >
      <title>{instruction.text}</title>
      <rect width={width} height={ROW} />
      {isCurrent && <rect class="bar" x={-6} width={4} height={ROW} />}
      {point === blockStart && <path class="rule" d={`M0 0H${width}`} />}
      {point === blockStart && (
        <text class="block" x={2} y={13}>
          {blockName(block.id)}
        </text>
      )}
      <text x={TEXT_LEFT} y={13}>
        <InstructionText
          flow={ranges.flow}
          text={shortened(instruction.text, TEXT_COLUMNS)}
          Span="tspan"
        />
      </text>
    </g>
  );
}
