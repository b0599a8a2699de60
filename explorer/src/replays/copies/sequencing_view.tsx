import { useMemo } from "preact/hooks";

import type { CopiesSequenced, Place } from "../../allocator_events";
import { useSpotlightOn } from "../../code/spotlight";
import type { NodeLook } from "../../graph/box_node";
import { LayeredGraph } from "../../graph/layered_graph";
import { digraphOf } from "../../graph/layout";
import type { Flow } from "../../model/flow";
import { ofKind, present } from "../../model/lookup";
import { shortened } from "../../model/words";
import { useExplorer } from "../../shell/context";
import { DROPPED } from "../../stages/snapshots";
import { Absent } from "../../widgets/absent";
import { Panel, Split } from "../../widgets/panel";
import { type Column, Table } from "../../widgets/table";
import { Legend } from "../../widgets/tone";
import { allocatorRun } from "../player/allocator_run";
import { Player } from "../player/player";
import { CONSTANT, type Move, moveText, titleOf } from "./places";
import { SequencingStory, stepsOf } from "./sequencing";

const INTRODUCTION =
  "A block's phis all read before any of them writes, and so do the operands that an instruction wants in fixed registers. A machine moves one value at a time, so each such parallel copy must be put in an order that loses nothing.";

export function SequencingView() {
  const { subject } = useExplorer();
  const run = allocatorRun(subject, "regalloc");
  if (!run) return <Absent why={DROPPED} />;
  const { flow } = run;
  const copies = ofKind(run.events, "copies.sequenced");
  const [first] = copies;
  if (!first)
    return (
      <Absent why="Every value is already where it is needed, so this function has no parallel copy that moves anything." />
    );
  return (
    <Player
      script={() => ({
        steps: stepsOf(copies),
        omitted: run.omitted,
        start: () => new SequencingStory(flow, first),
        introduction: INTRODUCTION,
        partOf: ({ copy }) => titleOf(flow, copy),
      })}
    >
      {(story) => (
        <Split share={0.55}>
          <Transfers flow={flow} story={story} />
          <Split share={0.5} stacked>
            <Copies flow={flow} story={story} />
            <Moves story={story} />
          </Split>
        </Split>
      )}
    </Player>
  );
}

interface Props {
  flow: Flow;
  story: SequencingStory;
}

function Transfers({ flow, story: { copy, places, emitted } }: Props) {
  useSpotlightOn(flow.instruction(copy.before));
  const { all } = places;
  const graph = useMemo(() => {
    const moved = copy.copies.filter(([, from]) => from !== CONSTANT);
    return digraphOf(
      [...all.keys()],
      moved.map(([to, from]) => [all.indexOf(from), all.indexOf(to)]),
    );
  }, [copy]);
  const [lastTo, lastFrom, lastHow] = emitted.at(-1) ?? [];
  const isWritten = (place: Place) =>
    place === lastTo || (lastHow === "swap" && place === lastFrom);
  const node = (index: number): NodeLook => {
    const place = present(all[index]);
    const wanted = places.wanted.get(place);
    return {
      title: place,
      tag: places.isDone(place) ? "✓ done" : "",
      tone: isWritten(place) ? "current" : places.isDone(place) ? "good" : undefined,
      lines: [
        {
          content: (
            <>
              holds <tspan class="value">{shortened(places.read(place), 12) || "–"}</tspan>
            </>
          ),
        },
        { content: wanted && <tspan class="comment">wants {shortened(wanted, 12)}</tspan> },
      ],
    };
  };
  return (
    <Panel title="Where values must go" note={titleOf(flow, copy)}>
      <LayeredGraph
        graph={graph}
        room={() => ({ columns: 18, rows: 2 })}
        node={node}
        edge={(_, to) => ({ tone: places.isDone(present(all[to])) ? "faded" : undefined })}
        legend={<Legend tones={{ current: "just written", good: "done" }} />}
      />
    </Panel>
  );
}

function Copies({ flow, story: { copy, places } }: Props) {
  const { selection, selectValue } = useExplorer();
  const columns: Column<CopiesSequenced["copies"][number]>[] = [
    { title: "To", width: 7, cell: ([to]) => to },
    { title: "From", width: 9, cell: ([, from]) => from },
    {
      title: "Wants",
      width: 12,
      cell: ([to]) => <span class="value">{places.wanted.get(to)}</span>,
    },
    {
      title: "Holds",
      cell: ([to]) =>
        places.isDone(to) ? <span class="good">{places.read(to)} ✓</span> : places.read(to),
    },
  ];
  return (
    <Panel title="Parallel copy">
      <Table
        items={copy.copies}
        columns={columns}
        isSelected={([, , ...values]) =>
          values.some((value) => value !== null && selection.hasKey(flow.instruction(value)?.key))
        }
        onSelect={([, , source, target]) => selectValue(flow.instruction(target ?? source))}
      />
    </Panel>
  );
}

function Moves({ story: { emitted } }: { story: SequencingStory }) {
  const columns: Column<Move>[] = [{ title: "In order", cell: moveText }];
  return (
    <Panel title="Moves">
      <Table
        items={emitted}
        columns={columns}
        isCurrent={(move) => move === emitted.at(-1)}
        empty="None yet."
      />
    </Panel>
  );
}
