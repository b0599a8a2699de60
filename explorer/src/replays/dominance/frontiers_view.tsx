import { useMemo } from "preact/hooks";

import { FlowGraph } from "../../graph/flow_graph";
import type { Flow, FlowBlock } from "../../model/flow";
import { blockName, blockNames, shortened } from "../../model/words";
import type { BlockId } from "../../recording";
import { useExplorer } from "../../shell/context";
import { Absent } from "../../widgets/absent";
import { Panel, Split } from "../../widgets/panel";
import { BlockTable } from "../player/block_table";
import { Player } from "../player/player";
import { eventsBefore, NO_SSA_CONSTRUCTION, useRun } from "../player/runs";
import { Dominance } from "./dominance";
import { FrontiersStory } from "./frontiers";
import { TreePanel } from "./tree_panel";

const INTRODUCTION =
  "A block's dominance frontier is where its dominance ends: the joins that it does not strictly dominate, though it dominates one of their predecessors. From each predecessor of a join, a runner climbs the dominator tree.";
const COLUMNS_OF_BLOCK = 18;

export function FrontiersView() {
  const { subject } = useExplorer();
  const run = useRun("frontiers");
  const dominance = useMemo(
    () => run && new Dominance(run.flow, eventsBefore(subject, run.replay, "dominators")),
    [],
  );
  if (!run || !dominance) return <Absent why={NO_SSA_CONSTRUCTION} />;
  const { replay, steps, flow, runs } = run;
  return (
    <Player
      runs={runs}
      script={() => ({
        steps,
        omitted: replay.omitted,
        start: () => new FrontiersStory(flow, dominance, replay.events),
        introduction: INTRODUCTION,
        partOf: (event) => ("join" in event ? `Into ${blockName(event.join)}` : "Result"),
      })}
    >
      {(story) => <Frontiers flow={flow} dominance={dominance} story={story} />}
    </Player>
  );
}

interface Props {
  flow: Flow;
  dominance: Dominance;
  story: FrontiersStory;
}

function Frontiers({ flow, dominance, story: { frontiers, climb } }: Props) {
  const toneOf = (id: BlockId) =>
    id === climb?.runner ? "current" : id === climb?.join ? "related" : undefined;
  const frontierOf = ({ id }: FlowBlock) => blockNames(frontiers.of(id));
  const lineOf = (block: FlowBlock) => {
    const text = `DF {${frontierOf(block)}}`;
    return { content: shortened(text, COLUMNS_OF_BLOCK), tooltip: text };
  };
  return (
    <Split share={0.58}>
      <Panel title="Control flow">
        <FlowGraph
          flow={flow}
          room={() => ({ columns: COLUMNS_OF_BLOCK, rows: 1 })}
          block={(block) => ({ tone: toneOf(block.id), lines: [lineOf(block)] })}
          edge={(from, to) =>
            from === climb?.predecessor && to === climb.join ? "current" : undefined
          }
          focus={climb?.runner}
          tones={{ current: "runner", related: "join" }}
        />
      </Panel>
      <Split share={0.4} stacked>
        <Panel title="Blocks">
          <BlockTable
            flow={flow}
            columns={[{ title: "Frontier", cell: frontierOf }]}
            current={climb?.runner}
          />
        </Panel>
        <TreePanel
          flow={flow}
          dominance={dominance}
          idoms={dominance.idoms}
          toneOf={toneOf}
          focus={climb?.runner}
        />
      </Split>
    </Split>
  );
}
