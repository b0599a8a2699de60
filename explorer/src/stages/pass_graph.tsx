// The blocks before and after a stage. The layout is that of every block that the function ever
// has, so a block keeps its place from the first stage to the last.
import { useMemo } from "preact/hooks";

import type { NodeLook } from "../graph/box_node";
import { LayeredGraph } from "../graph/layered_graph";
import { type Digraph, digraphOf } from "../graph/layout";
import type { Flow } from "../model/flow";
import { present } from "../model/lookup";
import { Selection } from "../model/selection";
import { blockName } from "../model/words";
import type { Key, RecordedFunction } from "../recording";
import { useExplorer } from "../shell/context";
import { Legend } from "../widgets/tone";
import { useLatest } from "../widgets/use_latest";
import { type BlockChange, isChanged } from "./difference";

const MOST_BLOCKS_FOR_ONE_LAYOUT = 40;
const TONES = { added: "good", removed: "bad" } as const;

interface Props {
  before: Flow;
  after: Flow;
  changes: readonly BlockChange[];
}

export function PassGraph({ before, after, changes }: Props) {
  const { subject, selection, select } = useExplorer();
  const ofAllStages = useMemo(() => graphOfAllStages(subject), [subject]);
  const [oldEdges, newEdges] = useMemo(
    () => [edgesOf(before.blocks), edgesOf(after.blocks)],
    [before, after],
  );
  const graph = useMemo(
    () =>
      ofAllStages ??
      digraphOf(
        changes.map(({ block }) => block.key),
        [...newEdges, ...oldEdges],
      ),
    [ofAllStages ?? changes],
  );
  const byKey = useMemo(
    () => new Map(changes.map((change) => [change.block.key, change])),
    [changes],
  );

  const node = (key: Key): NodeLook | null => {
    const change = byKey.get(key);
    if (!change) return null;
    const { block, fate, added, removed } = change;
    return {
      title: blockName(block.id),
      tag: [added > 0 && `+${added}`, removed > 0 && `−${removed}`].filter(Boolean).join(" "),
      tone: fate !== "kept" ? TONES[fate] : isChanged(change) ? "current" : undefined,
      isSelected: selection.touches(block),
      onClick: () => select(Selection.ofBlock(block)),
    };
  };
  const edge = (from: Key, to: Key) => {
    const [was, is] = [oldEdges, newEdges].map((edges) =>
      edges.some((each) => each[0] === from && each[1] === to),
    );
    if (!was && !is) return null;
    return { tone: was && is ? undefined : TONES[is ? "added" : "removed"] };
  };
  const selected = changes.find(({ block }) => selection.touches(block));
  return (
    <LayeredGraph
      graph={graph}
      room={() => ({ columns: 13, rows: 0 })}
      node={node}
      edge={edge}
      focus={useLatest(selected?.block.key, changes.find(isChanged)?.block.key)}
      legend={<Legend tones={{ current: "changed", good: "new", bad: "gone" }} />}
    />
  );
}

function edgesOf(blocks: readonly { id: number; key: Key; successors: number[] }[]): [Key, Key][] {
  const keys = new Map(blocks.map(({ id, key }) => [id, key]));
  return blocks.flatMap(({ key, successors }) =>
    successors.map((id): [Key, Key] => [key, present(keys.get(id))]),
  );
}

/** Undefined if that would be too sparse to read at any one stage. */
function graphOfAllStages({ blocks, snapshots }: RecordedFunction): Digraph | undefined {
  const keys = [...new Set(blocks.map(({ key }) => key))];
  if (keys.length > MOST_BLOCKS_FOR_ONE_LAYOUT) return undefined;
  return digraphOf(
    keys,
    snapshots.flatMap((snapshot) =>
      edgesOf(snapshot.blocks.map((index) => present(blocks[index]))),
    ),
  );
}
