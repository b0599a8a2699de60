import { useMemo } from "preact/hooks";

import { CodeGraph } from "../../graph/code_graph";
import { ofKind } from "../../model/lookup";
import { b, code, list } from "../../model/words";
import type { BlockId } from "../../recording";
import { useExplorer } from "../../shell/context";
import { DROPPED } from "../../stages/snapshots";
import { Absent } from "../../widgets/absent";

import { Panel, Split } from "../../widgets/panel";
import { allocatorRun } from "../player/allocator_run";
import { Player } from "../player/player";
import type { Story } from "../player/story";
import { type Hazard, hazardsOf } from "./hazards";
import { moveText, titleOf } from "./places";
import { Trace } from "./trace";

const NO_HAZARD =
  "Even the naive lowering would get this function's copies right. To see it fail, explore a loop that exchanges two variables, or one whose variable's previous value is used after it, as in `examples/tour/swap.c`.";

export function HazardsView() {
  const { subject, route } = useExplorer();
  const run = allocatorRun(subject, "regalloc");
  const hazards = useMemo(
    () => (run ? hazardsOf(run.flow, ofKind(run.events, "copies.sequenced")) : []),
    [],
  );
  const hazard = hazards[route.run] ?? hazards[0];
  if (!run || !hazard) return <Absent why={run ? NO_HAZARD : DROPPED} />;
  const lines = Math.max(hazard.naive.length, hazard.right.length);
  const isWide = hazard.places.all.length > 3;
  const waiting = hazard.copy.lost.map(([, , block]) => block);
  const toneOf = (id: BlockId) =>
    id === hazard.copy.block ? "current" : waiting.includes(id) ? "related" : undefined;
  const tones = {
    current: "holds huecc's moves",
    ...(waiting.length > 0 && { related: "reads the old value" }),
  };
  return (
    <Player
      runs={hazards.map(({ kind, copy }) => `${kind}: ${titleOf(run.flow, copy)}`)}
      script={() => ({
        steps: [...Array(lines + 1).keys()],
        start: () => new Comparison(hazard),
        introduction: introduction(hazard),
      })}
    >
      {({ taken }) => (
        <Split share={isWide ? 0.66 : 0.44} stacked={!isWide}>
          <Split share={0.5} stacked={isWide}>
            <Panel title="Naive" note="one copy after another, before any branch">
              <Trace hazard={hazard} lines={hazard.naive} taken={taken} />
            </Panel>
            <Panel title="Right" note="what huecc emits">
              <Trace hazard={hazard} lines={hazard.right} taken={taken} />
            </Panel>
          </Split>
          <Panel title="Where it happens">
            <CodeGraph flow={run.flow} toneOf={toneOf} focus={hazard.copy.block} tones={tones} />
          </Panel>
        </Split>
      )}
    </Player>
  );
}

function introduction({ kind, copy }: Hazard): string {
  const copies = list(copy.copies.map(([to, from]) => code(moveText([to, from, "move"]))));
  const destination =
    copy.successor === null ? "An instruction needs" : `The phis of ${b(copy.successor)} need`;
  return {
    "lost copy": `The lost copy. ${destination} ${copies}, but the block before also branches another way, where an old value is still read.`,
    swap: `The swap. ${destination} ${copies} at once, and these form a cycle.`,
    "wrong order": `A matter of order. ${destination} ${copies} at once, and one copy writes what a later one reads.`,
  }[kind];
}

class Comparison implements Story<number> {
  taken = 0;

  constructor(private readonly hazard: Hazard) {}

  apply(index: number): string {
    this.taken = index + 1;
    const [naive, right] = [this.hazard.naive[index], this.hazard.right[index]];
    if (!naive && !right)
      return "The naive lowering has lost a value and would compute the wrong thing, while huecc's has every value where it is needed.";
    return `In the naive code, ${naive?.clause ?? "nothing is left to do"}; in huecc's, ${right?.clause ?? "nothing is left to do"}.`;
  }
}
