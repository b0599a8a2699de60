import { useMemo } from "preact/hooks";

import { instructionLine, roomForLines } from "../../graph/code_graph";
import { FlowGraph } from "../../graph/flow_graph";
import { type Flow, type FlowBlock, flowOf } from "../../model/flow";
import { blockName, shortened } from "../../model/words";
import type { Instruction, SlotId } from "../../recording";
import { useExplorer } from "../../shell/context";
import { Absent } from "../../widgets/absent";
import { Panel, Split } from "../../widgets/panel";
import { type Column, Table } from "../../widgets/table";
import { Player } from "../player/player";
import { NO_SSA_CONSTRUCTION, useRun } from "../player/runs";
import { RenamingStory } from "./renaming";

const INTRODUCTION =
  "Renaming walks down the dominator tree with a stack of definitions for each variable. A store or a phi pushes one, a load reads the top, and leaving a block pops what it pushed.";

const ROOM_FOR_REPLACEMENT = 12;

/** Slots are named, as in "$x.3", only in the text of instructions. */
function slotNames(flow: Flow): (slot: SlotId) => string {
  const text = flow.blocks
    .flatMap(({ instructions }) => instructions.map((each) => each.text))
    .join("\n");
  const names = new Map(
    [...text.matchAll(/\$(?:[^\s,]*\.)?(\d+)\b/g)].map(([name, id]) => [Number(id), name]),
  );
  return (slot) => names.get(slot) ?? `$${slot}`;
}

export function RenamingView() {
  const { subject } = useExplorer();
  const run = useRun("rename");
  const nameOf = useMemo(() => run && slotNames(run.flow), []);
  if (!run || !nameOf) return <Absent why={NO_SSA_CONSTRUCTION} />;
  const { replay, steps, flow, runs } = run;
  return (
    <Player
      runs={runs}
      script={() => ({
        steps,
        omitted: replay.omitted,
        start: () => new RenamingStory(flow, nameOf),
        introduction: INTRODUCTION,
        partOf: (event) =>
          event.kind === "rename.enter" ? `In ${blockName(event.block)}` : undefined,
      })}
    >
      {(story) => (
        <Split share={0.68}>
          <Code flow={flow} after={flowOf(subject, replay.after)} story={story} />
          <Stacks story={story} nameOf={nameOf} />
        </Split>
      )}
    </Player>
  );
}

function Code({ flow, after, story }: { flow: Flow; after: Flow; story: RenamingStory }) {
  const explorer = useExplorer();
  const line = (block: FlowBlock, instruction: Instruction) => {
    const { id } = instruction;
    const isDeleted = story.deleted.has(id);
    const replacement = story.replacements.get(id);
    return {
      ...instructionLine(explorer, flow, block, instruction, {
        text: story.textOf(instruction),
        remark: replacement && `→ ${shortened(replacement, ROOM_FOR_REPLACEMENT - 2)}`,
        tone: id === story.instruction ? "current" : isDeleted ? "faded" : undefined,
      }),
      isStruck: isDeleted,
    };
  };
  const finalText = ({ id, text }: Instruction) => after.instruction(id)?.text ?? text;
  const busy = story.instruction === undefined ? undefined : flow.blockOf(story.instruction)?.id;
  return (
    <Panel title="Control flow">
      <FlowGraph
        flow={flow}
        room={({ instructions }) => roomForLines(instructions.map(finalText), ROOM_FOR_REPLACEMENT)}
        block={(block) => ({
          tone: block.id === story.block ? "current" : undefined,
          lines: block.instructions.map((instruction) => line(block, instruction)),
        })}
        focus={busy ?? story.block}
        value={story.instruction}
        tones={{ current: "where the walk is" }}
      />
    </Panel>
  );
}

function Stacks({ story, nameOf }: { story: RenamingStory; nameOf: (slot: SlotId) => string }) {
  const stacks = [...story.stacks].filter(
    ([slot, stack]) => stack.length > 0 || slot === story.slot,
  );
  const columns: Column<[SlotId, string[]]>[] = [
    { title: "Variable", width: 10, cell: ([slot]) => nameOf(slot) },
    {
      title: "Top first",
      cell: ([, stack]) => (
        <>
          <b class="value">{stack.at(-1)}</b>{" "}
          <span class="comment">{stack.slice(0, -1).reverse().join(" ")}</span>
        </>
      ),
    },
  ];
  return (
    <Panel title="Stacks">
      <Table
        items={stacks}
        columns={columns}
        isCurrent={([slot]) => slot === story.slot}
        empty="All are empty."
      />
    </Panel>
  );
}
