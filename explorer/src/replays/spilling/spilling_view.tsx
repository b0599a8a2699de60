import { useMemo } from "preact/hooks";

import type { SpillEnter, SpillEvict, SpillPressure } from "../../allocator_events";
import { ofKind } from "../../model/lookup";
import { blockName, count, figure } from "../../model/words";
import type { ValueId } from "../../recording";
import { useExplorer } from "../../shell/context";
import { DROPPED } from "../../stages/snapshots";
import { Absent } from "../../widgets/absent";
import { Panel, Split } from "../../widgets/panel";
import { type Column, Table } from "../../widgets/table";
import { type AllocatorRun, allocatorRun } from "../player/allocator_run";
import { Player } from "../player/player";
import { Chart } from "./chart";
import { Ranges } from "./ranges";
import { SpillingStory, stepsFor } from "./spilling";

export function SpillingView() {
  const { subject, route } = useExplorer();
  const run = allocatorRun(subject, "spill");
  if (!run) return <Absent why={DROPPED} />;
  const classes = ofKind(run.events, "spill.pressure").filter(
    (each) => each.class === "integer" || each.peak > 0,
  );
  const chosen = classes[route.run] ?? classes[0];
  if (!chosen) return <Absent why="The allocator that was chosen has no stage of spilling." />;
  return (
    <Spilling run={run} limits={chosen} runs={classes.map((each) => `${each.class} registers`)} />
  );
}

function introduction(
  { peak, registers, call_capacity: callCapacity, class: name }: SpillPressure,
  hasRun: boolean,
): string {
  const plan = hasRun
    ? "Where the values do not fit, a forward walk evicts the one that costs least."
    : "The spiller did not run: the values fit, unless an allocator was chosen that spills as it goes.";
  return `At most ${count(peak, `${name} value is`, `${name} values are`)} live at once. There are ${registers} registers, of which ${callCapacity} survive a call. ${plan}`;
}

function Spilling({
  run,
  limits,
  runs,
}: {
  run: AllocatorRun;
  limits: SpillPressure;
  runs: string[];
}) {
  const ranges = useMemo(() => new Ranges(run, limits.class), []);
  const hasRun = run.events.some(({ kind }) => kind === "spill.enter");
  return (
    <Player
      runs={runs}
      script={() => ({
        steps: stepsFor(ranges, run.events),
        omitted: run.omitted,
        start: () => new SpillingStory(ranges, hasRun),
        introduction: introduction(limits, hasRun),
        partOf: (event) =>
          event.kind === "spill.enter" ? `In ${blockName(event.block)}` : undefined,
      })}
    >
      {(story) => (
        <Split share={0.8} stacked>
          <Panel title="Live ranges">
            <Chart ranges={ranges} story={story} />
          </Panel>
          <Spilled ranges={ranges} story={story} />
        </Split>
      )}
    </Player>
  );
}

type Entry = [ValueId, SpillEvict | SpillEnter];

function Spilled({ ranges: { flow }, story }: { ranges: Ranges; story: SpillingStory }) {
  const { selection, selectValue } = useExplorer();
  const ofEviction =
    (text: (event: SpillEvict) => string) =>
    ([, event]: Entry) =>
      event.kind === "spill.evict" && text(event);
  const columns: Column<Entry>[] = [
    {
      title: "Value",
      width: 16,
      cell: ([value]) => <span class="value">{flow.nameOf(value)}</span>,
    },
    { title: "Cost", width: 9, cell: ofEviction(({ cost }) => figure(cost)) },
    {
      title: "Runner-up",
      width: 24,
      cell: ofEviction((event) =>
        event.runner_up === null
          ? ""
          : `${flow.nameOf(event.runner_up)} at ${figure(event.runner_up_cost)}`,
      ),
    },
    {
      title: "First spilled",
      cell: ([, event]) =>
        event.kind === "spill.enter"
          ? `left in memory at ${blockName(event.block)}`
          : `evicted before ${flow.instruction(event.before)?.text ?? ""}`,
    },
  ];
  const { last } = story;
  return (
    <Panel title="Spilled">
      <Table
        items={[...story.spilled]}
        columns={columns}
        isCurrent={([value]) => last?.kind === "spill.evict" && last.value === value}
        isSelected={([value]) => selection.hasKey(flow.instruction(value)?.key)}
        onSelect={([value]) => selectValue(flow.instruction(value))}
        empty="Nothing so far."
      />
    </Panel>
  );
}
