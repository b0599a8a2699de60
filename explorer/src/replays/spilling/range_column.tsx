// One value's live range: where it is held, defined and used, and where it moves.
import type { SpillRange } from "../../allocator_events";

import { useExplorer } from "../../shell/context";
import { classes } from "../../widgets/classes";
import type { Ranges } from "./ranges";
import { ROW, type Sheet } from "./sheet";
import type { SpillingStory } from "./spilling";

type Holding = "register" | "memory" | "undecided";

const MARKS = {
  definition: "M0 -5L5 0L0 5L-5 0Z",
  use: "M-3 0a3 3 0 1 0 6 0a3 3 0 1 0 -6 0",
  eviction: "M-6 -4H6L0 5Z",
  reload: "M-6 4H6L0 -5Z",
};

interface Props {
  ranges: Ranges;
  story: SpillingStory;
  sheet: Sheet;
  range: SpillRange;
  x: number;
}

export function RangeColumn({ ranges, story, sheet, range, x }: Props) {
  const { selection, selectValue } = useExplorer();
  const { value, uses } = range;
  const { last } = story;
  const instruction = ranges.flow.instruction(value);
  const mark = (kind: keyof typeof MARKS, point: number | undefined, offset: number) =>
    point !== undefined &&
    point >= sheet.first &&
    point <= sheet.last && (
      <path
        class={`mark ${kind}`}
        d={MARKS[kind]}
        transform={`translate(0 ${sheet.top(point) + offset})`}
      />
    );
  return (
    <g
      class={classes(
        "range",
        last && "value" in last && last.value === value && "current",
        last?.kind === "spill.evict" && last.runner_up === value && "related",
        instruction && selection.hasKey(instruction.key) && "selected",
      )}
      transform={`translate(${x} 0)`}
      onClick={() => selectValue(instruction)}
    >
      <title>{ranges.flow.nameOf(value)}</title>
      <rect class="lane" x={-7} width={14} height={sheet.top(sheet.last + 1)} />
      {Object.entries(strokesOf({ ranges, story, sheet, range })).map(
        ([holding, path]) => path && <path class={holding} d={path} />,
      )}
      {uses.map((point) => mark("use", point, ROW / 2))}
      {mark("definition", ranges.pointOf(value), ROW / 2)}
      {story.moves
        .of(value)
        .map(({ point, event }) =>
          mark(event.kind === "spill.evict" ? "eviction" : "reload", point, 0),
        )}
    </g>
  );
}

/** For each way of being held, an SVG path through the rows where the value is held so. */
function strokesOf({ ranges, story, sheet, range }: Omit<Props, "x">): Record<Holding, string> {
  const strokes = { register: "", memory: "", undecided: "" };
  const { value, spans, uses } = range;
  for (const [start, end] of spans) {
    for (let point = Math.max(start, sheet.first); point <= Math.min(end, sheet.last); ++point) {
      const holding =
        point > story.horizon
          ? "undecided"
          : story.isInRegister(value, point)
            ? "register"
            : "memory";
      const from = ranges.pointOf(value) === point ? ROW / 2 : 0;
      const to = point === end && uses.includes(point) ? ROW / 2 : ROW;
      strokes[holding] += `M0 ${sheet.top(point) + from}v${to - from}`;
    }
  }
  return strokes;
}

export function ChartLegend() {
  const entry = (meaning: string, kind: string, path: string) => (
    <span>
      <svg width="14" height="14" viewBox="-7 -7 14 14" class="range">
        <path class={kind} d={path} />
      </svg>
      {meaning}
    </span>
  );
  return (
    <>
      {entry("in a register", "register", "M0 -7v14")}
      {entry("in memory", "memory", "M0 -7v14")}
      {Object.entries(MARKS).map(([kind, path]) => entry(kind, `mark ${kind}`, path))}
    </>
  );
}
