// Steps through the stages that changed the function, and shows what each one did.
import { useMemo } from "preact/hooks";

import { Listing } from "../code/listing";
import { flowOf } from "../model/flow";
import { present } from "../model/lookup";
import { code, count, list } from "../model/words";
import type { RecordedFunction } from "../recording";
import { Controls } from "../replays/player/controls";
import { Narration } from "../replays/player/narration";
import { useExplorer } from "../shell/context";
import { Panel, Split } from "../widgets/panel";
import { type BlockChange, compare, linesToShow } from "./difference";
import { PassGraph } from "./pass_graph";

interface Change {
  name: string;
  before: number;
  after: number;
  /** The stages that ran since the last change, and found nothing to do. */
  idle: string[];
}

function changesOf({ stages }: RecordedFunction): Change[] {
  const changes: Change[] = [];
  let idle: string[] = [];
  for (const { name, snapshot } of stages) {
    const before = changes.at(-1)?.after;
    if (snapshot === before) {
      idle.push(name);
    } else {
      changes.push({ name, before: before ?? snapshot, after: snapshot, idle });
      idle = [];
    }
  }
  return changes;
}

export function PassesView() {
  const { subject, route } = useExplorer();
  const changes = useMemo(() => changesOf(subject), [subject]);
  const step = Math.min(route.step, changes.length - 1);
  const change = present(changes[step]);
  const [before, after] = [flowOf(subject, change.before), flowOf(subject, change.after)];
  const blocks = useMemo(() => compare(before, after, change.name), [change]);
  const lines = useMemo(() => linesToShow(blocks), [blocks]);
  const parts = useMemo(
    () => changes.map(({ name }, index) => ({ step: index, title: name })),
    [changes],
  );
  return (
    <div class="replay">
      <Controls step={step} last={changes.length - 1} parts={parts} />
      <Narration
        text={
          step === 0
            ? "The passes start from this. Step forward to see what each one changes."
            : describe(change, blocks)
        }
      />
      <Split share={0.6}>
        <Panel title="Difference" note={change.name}>
          <Listing lines={lines} />
        </Panel>
        <Panel title="Blocks">
          <PassGraph before={before} after={after} changes={blocks} />
        </Panel>
      </Split>
    </div>
  );
}

function describe({ name, idle }: Change, blocks: readonly BlockChange[]): string {
  const total = (side: "added" | "removed") => {
    const lines = blocks.reduce((sum, block) => sum + block[side], 0);
    const wholeBlocks = blocks.filter(({ fate }) => fate === side).length;
    return (
      count(lines, "line") + (wholeBlocks > 0 ? ` (${count(wholeBlocks, "whole block")})` : "")
    );
  };
  const work =
    name === "renumber"
      ? "gives the blocks and values new, dense IDs"
      : `takes out ${total("removed")} and puts in ${total("added")}`;
  const rest = idle.length > 0 ? ` Before it, ${list(idle.map(code))} found nothing to do.` : "";
  return `${code(name)} ${work}.${rest}`;
}
