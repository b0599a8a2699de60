// The function at one point of the pipeline, as a graph or as text.
import { useMemo, useState } from "preact/hooks";

import { linesOfBlock, Listing } from "../code/listing";
import { CodeGraph } from "../graph/code_graph";
import { type Flow, flowOf } from "../model/flow";
import { count } from "../model/words";
import type { RecordedFunction } from "../recording";
import { useExplorer } from "../shell/context";
import { Absent } from "../widgets/absent";
import { Panel } from "../widgets/panel";
import { Tabs } from "../widgets/picker";
import { useKeys } from "../widgets/use_keys";

export const DROPPED =
  "No code was made for this function: every call was inlined, or none was left.";

interface Moment {
  label: string;
  note: string;
  snapshot: number | undefined;
}

function snapshotAfter({ stages }: RecordedFunction, stage: string): number | undefined {
  return stages.find(({ name }) => name === stage)?.snapshot;
}

export function CfgView() {
  const { subject } = useExplorer();
  const moment = {
    label: "",
    note: "as lowered: each variable is a $slot in memory",
    snapshot: subject.stages[0]?.snapshot,
  };
  return <Moments title="Control-flow graph" moments={[moment]} />;
}

export function SsaView() {
  const { stages, replays } = useExplorer().subject;
  const backEnd = stages.findIndex(({ name }) => name === "prepare");
  const built = replays.find(
    ({ algorithm, stage }) => algorithm === "rename" && (backEnd < 0 || stage < backEnd),
  );
  const moments = [
    { label: "As built", note: "slots have become values", snapshot: built?.after },
    {
      label: "After the passes",
      note: "ready for the back end",
      snapshot: stages.at(backEnd < 0 ? -1 : backEnd - 1)?.snapshot,
    },
  ];
  return <Moments title="SSA" moments={moments} />;
}

export function MachineView() {
  const { subject } = useExplorer();
  const moments = [
    {
      label: "Selected",
      note: "x86-64 instructions, still in SSA form",
      snapshot: snapshotAfter(subject, "select"),
    },
    {
      label: "Spilled",
      note: "the values now fit in the registers",
      snapshot: snapshotAfter(subject, "spill"),
    },
    {
      label: "Allocated",
      note: "each value has its place",
      snapshot: snapshotAfter(subject, "regalloc"),
    },
  ];
  return <Moments title="Machine IR" moments={moments} />;
}

// Each switch between moments mounts a new view, which should keep to the reader's choice.
let prefersText = false;

function Moments({ title, moments: wanted }: { title: string; moments: Moment[] }) {
  const { subject, route, go } = useExplorer();
  const [showsText, setShowsText] = useState(prefersText);
  const showText = (isText: boolean) => setShowsText((prefersText = isText));
  useKeys({ g: () => showText(!showsText) });

  const moments = wanted.filter(({ snapshot }) => snapshot !== undefined);
  const chosen = Math.min(route.run, moments.length - 1);
  const moment = moments[chosen];
  if (moment?.snapshot === undefined) return <Absent why={DROPPED} />;
  const flow = flowOf(subject, moment.snapshot);
  const tools = (
    <>
      {moments.length > 1 && (
        <Tabs
          label="Moment"
          options={moments.map(({ label }) => label)}
          chosen={chosen}
          choose={(run) => go({ run })}
        />
      )}
      <Tabs
        label="Form"
        options={["Graph", "Text"]}
        chosen={Number(showsText)}
        choose={(index) => showText(index === 1)}
      />
    </>
  );
  const size = `${count(flow.blocks.length, "block")}, ${count(flow.instructionCount, "instruction")}`;
  return (
    <Panel title={title} note={`${size} · ${moment.note}`} tools={tools}>
      {showsText ? <Text flow={flow} /> : <CodeGraph flow={flow} />}
    </Panel>
  );
}

function Text({ flow }: { flow: Flow }) {
  return (
    <Listing
      lines={useMemo(() => flow.blocks.flatMap((block) => linesOfBlock(flow, block)), [flow])}
    />
  );
}
