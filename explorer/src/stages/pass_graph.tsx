// The blocks before and after a stage. They keep their places until a stage adds a block or an edge.
import { useMemo } from "preact/hooks";

import type { NodeLook } from "../graph/box_node";
import { LayeredGraph } from "../graph/layered_graph";
import { type Digraph, digraphOf } from "../graph/layout";
import { type Flow, flowOf } from "../model/flow";
import { present } from "../model/lookup";

import { blockName } from "../model/words";
import type { BlockId, Key, RecordedFunction } from "../recording";
import { useExplorer } from "../shell/context";
import { Legend } from "../widgets/tone";
import { useLatest } from "../widgets/use_latest";
import { type BlockChange, type Change, isChanged } from "./difference";

const TONES = { added: "good", removed: "bad" } as const;

interface Props {
  /** The stages so far. The last is the one on show. */
  history: readonly Change[];
  changes: readonly BlockChange[];
}

export function PassGraph({ history, changes }: Props) {
  const { subject, selection, selectBlock } = useExplorer();
  const [was, is] = useMemo(() => graphsOf(subject, present(history.at(-1))), [changes]);
  // Stages that only take away are drawn on the layout of the last one that did not.
  const founder = useMemo(
    () => history.findLast((change, index) => index === 0 || addsEdges(graphsOf(subject, change))),
    [changes],
  );
  const graph = useMemo(() => unionOf(graphsOf(subject, present(founder))), [founder]);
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
      onClick: () => selectBlock(block),
    };
  };
  const edge = (from: Key, to: Key) => {
    const [isOld, isNew] = [was, is].map((each) => each.successors(from).includes(to));
    if (!isOld && !isNew) return null;
    return { tone: isOld && isNew ? undefined : TONES[isNew ? "added" : "removed"] };
  };
  const selected = changes.find(({ block }) => selection.touches(block));
  return (
    <LayeredGraph
      graph={graph}
      room={() => ({ columns: 12, rows: 0 })}
      node={node}
      edge={edge}
      focus={useLatest(selected?.block.key, changes.find(isChanged)?.block.key)}
      legend={<Legend tones={{ current: "changed", good: "new", bad: "gone" }} />}
    />
  );
}

function graphByKeys(flow: Flow): Digraph {
  const keyOf = (id: BlockId) => flow.block(id).key;
  return digraphOf(
    flow.nodes.map(keyOf),
    edgesOf(flow).map(([from, to]) => [keyOf(from), keyOf(to)]),
  );
}

function edgesOf(graph: Digraph): [number, number][] {
  return graph.nodes.flatMap((from) =>
    graph.successors(from).map((to): [number, number] => [from, to]),
  );
}

function graphsOf(subject: RecordedFunction, { before, after }: Change): [Digraph, Digraph] {
  return [graphByKeys(flowOf(subject, before)), graphByKeys(flowOf(subject, after))];
}

function addsEdges([was, is]: [Digraph, Digraph]): boolean {
  return edgesOf(is).some(([from, to]) => !was.successors(from).includes(to));
}

function unionOf([was, is]: [Digraph, Digraph]): Digraph {
  return digraphOf([...new Set([...is.nodes, ...was.nodes])], [...edgesOf(is), ...edgesOf(was)]);
}
