// Steps through the stages that changed the function, and shows what each one did.
import { useMemo } from "preact/hooks";

import { Listing } from "../code/listing";
import { flowOf } from "../model/flow";
import { present } from "../model/lookup";
import { code, count, list } from "../model/words";

import { Controls } from "../replays/player/controls";
import { Narration } from "../replays/player/narration";
import { useExplorer } from "../shell/context";
import { Panel, Split } from "../widgets/panel";
import { type BlockChange, type Change, changesOf, compare, linesToShow } from "./difference";
import { PassGraph } from "./pass_graph";
import { Reasons } from "./reasons";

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
        <Split share={0.72} stacked>
          <Panel title="Blocks">
            {" "}
            <PassGraph history={changes.slice(0, step + 1)} changes={blocks} />{" "}
          </Panel>
          <Panel title="Decisions">
            <Reasons
              key={step}
              remarks={subject.remarks.filter(({ stage }) => stage === change.stage)}
              empty="This stage gave no reasons."
            />
          </Panel>
        </Split>
      </Split>
    </div>
  );
}

function describe({ name, idle }: Change, blocks: readonly BlockChange[]): string {
  const doing = (verb: string, side: "added" | "removed") => {
    const lines = blocks.reduce((sum, block) => sum + block[side], 0);
    const wholeBlocks = blocks.filter(({ fate }) => fate === side).length;
    const detail = wholeBlocks > 0 ? ` (${count(wholeBlocks, "whole block")})` : "";
    return lines > 0 ? [`${verb} ${count(lines, "line")}${detail}`] : [];
  };
  const work =
    name === "renumber"
      ? "gives the blocks and values new, dense IDs"
      : list(
          [...doing("takes out", "removed"), ...doing("puts in", "added")],
          "changes only what the text does not show",
        );
  const rest =
    idle.length > 0 ? ` Before it, ${list([...new Set(idle)].map(code))} found nothing to do.` : "";
  return `${code(name)} ${work}.${rest}`;
}
