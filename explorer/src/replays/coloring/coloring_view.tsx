import { useMemo } from "preact/hooks";

import type { ColorGraph } from "../../allocator_events";
import type { Flow } from "../../model/flow";
import { count } from "../../model/words";
import type { ValueId } from "../../recording";
import { useExplorer } from "../../shell/context";
import { DROPPED } from "../../stages/snapshots";
import { Absent } from "../../widgets/absent";
import { Panel, Split } from "../../widgets/panel";
import { type Column, Table } from "../../widgets/table";
import { allocatorRun } from "../player/allocator_run";
import { Player } from "../player/player";
import { ColoringStory } from "./coloring";
import { Interference } from "./interference";
import { PARTS, roundsOf } from "./rounds";

function introduction({ nodes, edges }: ColorGraph): string {
  return `Two values interfere if they are live at once, and then need different registers. This graph has ${count(nodes.length, "node")} and ${count(edges.length, "edge")}. Coalescing merges the ends of copies, simplify takes the nodes out, and select puts them back with a register each.`;
}

export function ColoringView() {
  const { subject, route } = useExplorer();
  const run = allocatorRun(subject, "regalloc");
  const rounds = useMemo(() => roundsOf(run?.events ?? []), []);
  const round = rounds[route.run] ?? rounds[0];
  if (!run) return <Absent why={DROPPED} />;
  if (!round) return <Absent why="The allocator that was chosen colors no graph." />;
  return (
    <Player
      runs={rounds.map((_, index) => `Round ${index + 1}`)}
      script={() => ({
        steps: round.steps,
        omitted: round === rounds.at(-1) ? run.omitted : 0,
        start: () => new ColoringStory(run.flow, round.graph),
        introduction: introduction(round.graph),
        partOf: ({ kind }) => PARTS[kind],
      })}
    >
      {(story) => (
        <Split share={0.66}>
          <Panel title="Interference graph">
            <Interference flow={run.flow} story={story} />
          </Panel>
          <Split share={0.6} stacked>
            <Values flow={run.flow} story={story} />
            <Stack flow={run.flow} story={story} />
          </Split>
        </Split>
      )}
    </Player>
  );
}

interface Props {
  flow: Flow;
  story: ColoringStory;
}

function Values({ flow, story }: Props) {
  const { graph, registers } = story;
  const columns: Column<ValueId>[] = [
    { title: "Register", width: 8, cell: (value) => <b>{registers.get(graph.nodeOf(value))}</b> },
    {
      title: "Merged into",
      cell: (value) => graph.nodeOf(value) !== value && flow.nameOf(graph.nodeOf(value)),
    },
  ];
  return (
    <Panel title="Values">
      <ValueTable
        flow={flow}
        story={story}
        values={graph.original.nodes.map(([value]) => value)}
        columns={columns}
      />
    </Panel>
  );
}

function Stack({ flow, story }: Props) {
  const columns: Column<ValueId>[] = [
    { title: "Degree", cell: (node) => story.graph.neighbors(node).length },
  ];
  return (
    <Panel title="Stack" note="top first">
      <ValueTable flow={flow} story={story} values={[...story.stack].reverse()} columns={columns} />
    </Panel>
  );
}

function ValueTable({
  flow,
  story,
  values,
  columns,
}: Props & { values: ValueId[]; columns: Column<ValueId>[] }) {
  const { selection, selectValue } = useExplorer();
  return (
    <Table
      items={values}
      columns={[
        {
          title: "Value",
          width: 11,
          cell: (value) => <span class="value">{flow.nameOf(value)}</span>,
        },
        ...columns,
      ]}
      isCurrent={(value) => story.current.includes(value)}
      isSelected={(value) => selection.hasKey(flow.instruction(value)?.key)}
      onSelect={(value) => selectValue(flow.instruction(value))}
      empty="Empty."
    />
  );
}
