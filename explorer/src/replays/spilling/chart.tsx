// Instructions down the side, a column for each live range, and the pressure on the right.
import { useMemo, useRef } from "preact/hooks";

import type { SpillRange } from "../../allocator_events";
import { InstructionText } from "../../code/instruction_text";
import { CHARACTER_WIDTH } from "../../graph/box_node";
import { Canvas } from "../../graph/canvas";
import { present } from "../../model/lookup";
import { blockName, shortened } from "../../model/words";
import { useExplorer } from "../../shell/context";
import { classes } from "../../widgets/classes";
import { useLatest } from "../../widgets/use_latest";
import { ChartLegend, RangeColumn } from "./range_column";
import { sheetOf, ROW, type Sheet, TOP } from "./sheet";
import type { Ranges } from "./ranges";
import type { SpillingStory } from "./spilling";

const WHOLE_FUNCTION = 120; // points
const STRETCH = 40;
const TEXT_COLUMNS = 34;
const TEXT_LEFT = 44;
const RANGES_LEFT = TEXT_LEFT + TEXT_COLUMNS * CHARACTER_WIDTH + 16;
const COLUMN = 15;
const BAR_UNIT = 5;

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
  const sheet = useSheet(ranges, center);
  const barsLeft = RANGES_LEFT + sheet.ranges.length * COLUMN + 24;
  const size = useMemo(() => {
    const widestBar = Math.max(ranges.limits.registers, ranges.limits.peak) * BAR_UNIT;
    return { width: barsLeft + widestBar + 56, height: sheet.top(sheet.last + 1) };
  }, [sheet]);
  return (
    <Canvas
      size={size}
      focus={{ x: 0, y: sheet.top(center), width: size.width, height: 3 * ROW }}
      legend={<ChartLegend />}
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
      <g transform={`translate(${barsLeft} 0)`}>
        <text class="caption" y={TOP - 22}>
          pressure
        </text>
        <text class="caption" y={TOP - 8}>
          limit {ranges.limits.registers}
        </text>
        {sheet.points.map((point) => (
          <Pressure
            ranges={ranges}
            story={story}
            shown={sheet.ranges}
            point={point}
            y={sheet.top(point)}
          />
        ))}
      </g>
    </Canvas>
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

/** The outer bar counts the live values, and the inner one those that are left in registers. */
function Pressure({
  ranges,
  story,
  shown,
  point,
  y,
}: Props & { shown: SpillRange[]; point: number; y: number }) {
  const { isCall } = present(ranges.points[point]);
  // At a call, what counts is what lives through it.
  const live = shown.filter(
    (range) =>
      ranges.isLiveBefore(range, point) && (!isCall || ranges.isLiveBefore(range, point + 1)),
  );
  const held =
    point <= story.horizon ? live.filter(({ value }) => story.isInRegister(value, point)) : live;
  const limit = isCall ? ranges.limits.call_capacity : ranges.limits.registers;
  return (
    <g class={classes("pressure", held.length > limit && "over")} transform={`translate(0 ${y})`}>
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
