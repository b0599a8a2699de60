import { useMemo } from "preact/hooks";

import { FlowGraph } from "../../graph/flow_graph";
import type { Flow, FlowBlock } from "../../model/flow";
import { ofKind } from "../../model/lookup";
import { blockNames } from "../../model/words";
import type { BlockId } from "../../recording";
import { useExplorer } from "../../shell/context";
import { Absent } from "../../widgets/absent";
import { Panel, Split } from "../../widgets/panel";
import type { Column } from "../../widgets/table";
import { BlockTable } from "../player/block_table";
import { Player } from "../player/player";
import { eventsBefore, NO_SSA_CONSTRUCTION, useRun } from "../player/runs";
import { isAboutPhis, PhisStory } from "./phis";
import { partOf, roleOf } from "./variables";

const INTRODUCTION =
  "Where different assignments of a variable meet, SSA form needs a phi to choose between them. Those places are the dominance frontiers of the assignments, and of the phis in turn. Pruning leaves out a phi that nothing would read.";

export function PhisView() {
  const { subject } = useExplorer();
  const run = useRun("phis");
  const frontiers = useMemo(() => {
    const events = run ? eventsBefore(subject, run.replay, "frontiers") : [];
    return new Map(ofKind(events, "frontier.result").flatMap((result) => result.frontiers));
  }, []);
  if (!run) return <Absent why={NO_SSA_CONSTRUCTION} />;
  const { replay, steps, flow, runs } = run;
  return (
    <Player
      runs={runs}
      script={() => ({
        steps: steps.filter(isAboutPhis),
        omitted: replay.omitted,
        start: () => new PhisStory(flow, replay.events),
        introduction: INTRODUCTION,
        partOf,
      })}
    >
      {(story) => (
        <Split share={0.5}>
          <Placement flow={flow} story={story} />
          <Panel title="Blocks">
            <BlockTable
              flow={flow}
              columns={columnsOf(story, frontiers)}
              current={story.decision?.block}
            />
          </Panel>
        </Split>
      )}
    </Player>
  );
}

function columnsOf(
  { placed, skipped }: PhisStory,
  frontiers: Map<BlockId, BlockId[]>,
): Column<FlowBlock>[] {
  return [
    { title: "Frontier", width: 9, cell: ({ id }) => blockNames(frontiers.get(id) ?? []) },
    { title: "Phis", width: 26, cell: ({ id }) => placed.of(id).join(" ") },
    { title: "Skipped", cell: ({ id }) => <s class="comment">{skipped.of(id).join(" ")}</s> },
  ];
}

function Placement({ flow, story }: { flow: Flow; story: PhisStory }) {
  const { variable, decision } = story;
  // Without a variable, as at the end, the drawing counts the phis of them all.
  const shown = (names: readonly string[]) =>
    names.filter((name) => !variable || name === variable.text).length;
  const amount = (phis: number) => (variable ? "φ" : `${phis} φ`);
  const block = ({ id }: FlowBlock) => {
    const [placed, skipped] = [shown(story.placed.of(id)), shown(story.skipped.of(id))];
    const lines = [
      placed > 0 && <tspan class="good">{amount(placed)} placed</tspan>,
      skipped > 0 && <tspan class="bad">{amount(skipped)} skipped</tspan>,
      roleOf(variable, id),
    ];
    const restingTone = placed > 0 ? "good" : skipped > 0 ? "bad" : undefined;
    return {
      tone: id === decision?.block ? "current" : id === decision?.from ? "related" : restingTone,
      lines: lines.filter(Boolean).map((content) => ({ content })),
    } as const;
  };
  return (
    <Panel title="Control flow" note={variable && `for ${variable.text}`}>
      <FlowGraph
        flow={flow}
        room={() => ({ columns: 19, rows: 2 })}
        block={block}
        focus={decision?.block ?? variable?.defining[0]}
        tones={{ current: "join", related: "cause", good: "placed", bad: "skipped" }}
      />
    </Panel>
  );
}
