import { FlowGraph } from "../../graph/flow_graph";
import type { Flow, FlowBlock } from "../../model/flow";
import type { BlockId } from "../../recording";
import { Absent } from "../../widgets/absent";
import { Panel, Split } from "../../widgets/panel";
import { BlockTable } from "../player/block_table";
import { Player } from "../player/player";
import { NO_SSA_CONSTRUCTION, useRun } from "../player/runs";
import { isAboutLiveness, LivenessStory } from "./liveness";
import { partOf, roleOf } from "./variables";

const INTRODUCTION =
  "A variable is live where its present value may still be read. For each variable that might need a phi, liveness spreads backward from the reads, one round of predecessors at a time, until it meets assignments.";

export function LivenessView() {
  const run = useRun("phis");
  if (!run) return <Absent why={NO_SSA_CONSTRUCTION} />;
  const { replay, steps, flow, runs } = run;
  return (
    <Player
      runs={runs}
      script={() => ({
        steps: steps.filter(isAboutLiveness),
        omitted: replay.omitted,
        start: () => new LivenessStory(flow, replay.events),
        introduction: INTRODUCTION,
        partOf,
      })}
    >
      {(story) => <Liveness flow={flow} story={story} />}
    </Player>
  );
}

function Liveness({ flow, story }: { flow: Flow; story: LivenessStory }) {
  const { variable, rounds, liveEdges, liveIn, edge } = story;
  const block = ({ id }: FlowBlock) => {
    const round = rounds.get(id);
    return {
      tone: id === edge?.block ? "current" : round === undefined ? undefined : "good",
      lines: [
        { content: round !== undefined && <tspan class="good">live in: round {round}</tspan> },
        { content: roleOf(variable, id) },
      ],
    } as const;
  };
  const edgeTone = (from: BlockId, to: BlockId) => {
    if (from === edge?.block && to === edge.from) return "current";
    return liveEdges.of(from).includes(to) ? "good" : undefined;
  };
  return (
    <Split share={0.6}>
      <Panel title="Control flow" note={variable && `for ${variable.text}`}>
        <FlowGraph
          flow={flow}
          room={() => ({ columns: 19, rows: 2 })}
          block={block}
          edge={edgeTone}
          focus={edge?.block ?? variable?.exposed[0]}
          tones={{ current: "looked at now", good: "live" }}
        />
      </Panel>
      <Panel title="Blocks">
        <BlockTable
          flow={flow}
          columns={[{ title: "Live in", cell: ({ id }) => liveIn.of(id).join(" ") }]}
          current={edge?.block}
        />
      </Panel>
    </Split>
  );
}
