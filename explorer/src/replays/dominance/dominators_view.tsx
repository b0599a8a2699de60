import { useMemo } from "preact/hooks";

import { FlowGraph } from "../../graph/flow_graph";
import type { Flow, FlowBlock } from "../../model/flow";
import { blockName } from "../../model/words";
import type { BlockId } from "../../recording";
import { Absent } from "../../widgets/absent";
import { Panel, Split } from "../../widgets/panel";
import type { Column } from "../../widgets/table";
import { BlockTable } from "../player/block_table";
import { Player } from "../player/player";
import { NO_SSA_CONSTRUCTION, useRun } from "../player/runs";
import { Dominance } from "./dominance";
import { DominatorsStory, PARTS } from "./dominators";
import { TreePanel } from "./tree_panel";

const INTRODUCTION =
  "A block dominates another if every path from the entry to the other passes through it. Lengauer and Tarjan first find each block's semidominator: the lowest-numbered block with a path to it through higher-numbered blocks only.";

export function DominatorsView() {
  const run = useRun("dominators");
  const result = useMemo(() => run && new Dominance(run.flow, run.replay.events), []);
  if (!run || !result) return <Absent why={NO_SSA_CONSTRUCTION} />;
  const { replay, steps, flow, runs } = run;
  return (
    <Player
      runs={runs}
      script={() => ({
        steps,
        omitted: replay.omitted,
        start: () => new DominatorsStory(flow, result),
        introduction: INTRODUCTION,
        partOf: ({ kind }) => PARTS[kind],
      })}
    >
      {(story) => (
        <Split share={0.58}>
          <Search flow={flow} story={story} />
          <Split share={0.4} stacked>
            <Panel title="Blocks">
              <BlockTable flow={flow} columns={columnsOf(story)} current={story.current} />
            </Panel>
            <TreePanel
              flow={flow}
              dominance={result}
              idoms={story.idoms}
              toneOf={(id) => toneOf(story, id)}
              focus={story.current}
            />
          </Split>
        </Split>
      )}
    </Player>
  );
}

const nameOf = (block: BlockId | null | undefined) =>
  typeof block === "number" ? blockName(block) : "";

function idomText({ idoms, deferred }: DominatorsStory, id: BlockId): string {
  return nameOf(idoms.get(id)) || (deferred.has(id) ? `as ${nameOf(deferred.get(id))}` : "");
}

function columnsOf(story: DominatorsStory): Column<FlowBlock>[] {
  return [
    { title: "Number", width: 7, cell: ({ id }) => story.numbers.get(id) },
    { title: "Parent", width: 7, cell: ({ id }) => nameOf(story.parents.get(id)) },
    { title: "Semi", width: 6, cell: ({ id }) => nameOf(story.semis.get(id)) },
    { title: "Idom", cell: ({ id }) => idomText(story, id) },
  ];
}

function toneOf({ current, found }: DominatorsStory, id: BlockId) {
  return id === current ? "current" : id === found ? "related" : undefined;
}

function Search({ flow, story }: { flow: Flow; story: DominatorsStory }) {
  const { numbers, parents, semis, last, current } = story;
  const block = ({ id }: FlowBlock) => {
    const facts = [
      ["semi", nameOf(semis.get(id))],
      ["idom", idomText(story, id)],
    ];
    const number = numbers.get(id);
    return {
      title: number === undefined ? blockName(id) : `${blockName(id)} #${number}`,
      tone: toneOf(story, id),
      lines: [
        {
          content: facts
            .filter(([, fact]) => fact)
            .flat()
            .join(" "),
        },
      ],
    } as const;
  };
  const edge = (from: BlockId, to: BlockId) => {
    const isInTree = parents.get(to) === from;
    const isLookedAt = last?.kind === "dom.semi" || (last?.kind === "dom.number" && isInTree);
    if (to === current && isLookedAt) return "current";
    return isInTree || !last ? undefined : "faded";
  };
  return (
    <Panel title="Control flow" note="solid edges form the search tree">
      <FlowGraph
        flow={flow}
        room={() => ({ columns: flow.nodes.length > 100 ? 23 : 19, rows: 1 })}
        block={block}
        edge={edge}
        focus={current}
        tones={{ current: "this step's block", related: "what it found" }}
      />
    </Panel>
  );
}
