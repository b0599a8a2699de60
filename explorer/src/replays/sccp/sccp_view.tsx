import { instructionLine, roomForLines } from "../../graph/code_graph";
import { FlowGraph } from "../../graph/flow_graph";
import type { Flow, FlowBlock } from "../../model/flow";
import { blockName, shortened } from "../../model/words";
import type { BlockId, Instruction } from "../../recording";
import { useExplorer } from "../../shell/context";
import { Absent } from "../../widgets/absent";
import { Panel, Split } from "../../widgets/panel";
import { type Column, Table } from "../../widgets/table";
import { Player } from "../player/player";
import { useRun } from "../player/runs";
import { SccpStory } from "./sccp";

const INTRODUCTION =
  "Sparse conditional constant propagation starts as an optimist: no block can run, and every value is at the top of the lattice, ⊤. Evidence only ever lowers a value, to one constant and then to ⊥, which means that it varies.";

export function SccpView() {
  const run = useRun("sccp");
  if (!run)
    return (
      <Absent why="Constant propagation did not run on this function. It takes `-O1` or more." />
    );
  const { replay, steps, flow, runs } = run;
  return (
    <Player
      runs={runs}
      script={() => ({
        steps,
        omitted: replay.omitted,
        start: () => new SccpStory(flow),
        introduction: INTRODUCTION,
        partOf: (event) =>
          event.kind === "sccp.block" ? `In ${blockName(event.block)}` : undefined,
      })}
    >
      {(story) => (
        <Split share={0.72}>
          <Code flow={flow} story={story} />
          <Lattice flow={flow} story={story} />
        </Split>
      )}
    </Player>
  );
}

interface Props {
  flow: Flow;
  story: SccpStory;
}

const ROOM_FOR_LEVEL = 7;

function levelText(level: string | null | undefined): string {
  return level === undefined
    ? "⊤"
    : level === null
      ? "⊥"
      : shortened(`= ${level}`, ROOM_FOR_LEVEL - 1);
}

function Code({ flow, story }: Props) {
  const explorer = useExplorer();
  const { lattice, reached, executable, last } = story;
  const line = (block: FlowBlock, instruction: Instruction) => {
    const level = lattice.get(instruction.id);
    return instructionLine(explorer, flow, block, instruction, {
      remark: instruction.name && levelText(level),
      tone: instruction.id === story.value ? "current" : level ? "good" : undefined,
    });
  };
  const edge = (from: BlockId, to: BlockId) => {
    if (last?.kind === "sccp.edges" && last.block === from && last.targets.includes(to))
      return "current";
    return executable.of(from).includes(to) ? undefined : "faded";
  };
  return (
    <Panel title="Control flow">
      <FlowGraph
        flow={flow}
        room={({ instructions }) =>
          roomForLines(
            instructions.map(({ text }) => text),
            ROOM_FOR_LEVEL,
          )
        }
        block={(block) => ({
          tone: block.id === story.block ? "current" : reached.has(block.id) ? undefined : "faded",
          tag: reached.has(block.id) ? undefined : "not reached",
          lines: block.instructions.map((instruction) => line(block, instruction)),
        })}
        edge={edge}
        focus={story.block}
        value={story.value}
        tones={{ current: "evaluated now", faded: "not known to run" }}
      />
    </Panel>
  );
}

function Lattice({ flow, story: { lattice, value } }: Props) {
  const { selection, selectValue } = useExplorer();
  const values = flow.blocks.flatMap(({ instructions }) => instructions.filter(({ name }) => name));
  const columns: Column<Instruction>[] = [
    { title: "Value", width: 11, cell: ({ name }) => <span class="value">{name}</span> },
    { title: "⊤", width: 2, cell: ({ id }) => !lattice.has(id) && "●" },
    { title: "Constant", width: 9, cell: ({ id }) => <b class="good">{lattice.get(id)}</b> },
    { title: "⊥", cell: ({ id }) => lattice.get(id) === null && "●" },
  ];
  return (
    <Panel title="Lattice" note="values only move right">
      <Table
        items={values}
        columns={columns}
        isCurrent={({ id }) => id === value}
        isSelected={({ key }) => selection.hasKey(key)}
        onSelect={selectValue}
      />
    </Panel>
  );
}
