// Draws a directed graph, or the neighborhood of one node of a large one.
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";

import { useLatest } from "../widgets/use_latest";
import { Arrow, type ArrowLook } from "./arrow";
import { BoxNode, boxOfLine, type NodeLook, type Room, sizeFor } from "./box_node";
import { Canvas } from "./canvas";
import type { Box } from "./geometry";
import { type Digraph, layOut } from "./layout";
import { useNeighborhood } from "./neighborhood";

const NODE_LIMITS = { whole: 70, part: 24 };

export interface LayeredGraphProps {
  graph: Digraph;
  room: (node: number) => Room;
  /** Null hides a node or an edge, which keeps its place. */
  node: (node: number) => NodeLook | null;
  edge?: (from: number, to: number) => ArrowLook | null;
  /** The node to keep in sight. */
  focus?: number;
  legend?: ComponentChildren;
  isSecondary?: boolean;
}

export function LayeredGraph(props: LayeredGraphProps) {
  const { graph, room, node, edge = () => ({}) } = props;
  const [wanderedTo, wanderTo] = useState<number>();
  const focus = useLatest(props.focus, wanderedTo);
  const shown = useNeighborhood(graph, focus === undefined ? [] : [focus], NODE_LIMITS);
  const layout = useMemo(() => layOut(graph, shown, (id) => sizeFor(room(id))), [shown]);

  const focusBox = layout.boxes.get(focus ?? graph.nodes.find((id) => shown.has(id)) ?? 0);
  const legend = (
    <>
      {shown.size < graph.nodes.length && (
        <b>
          {shown.size} of {graph.nodes.length} blocks
        </b>
      )}
      {props.legend}
    </>
  );
  return (
    <Canvas
      extent={layout}
      focus={focusBox && partOfInterest(focusBox, focus === undefined ? null : node(focus))}
      legend={legend}
      isSecondary={props.isSecondary}
    >
      {[...layout.boxes].map(([id, box]) => {
        const look = node(id);
        const beyond = graph.neighbors(id).filter((neighbor) => !shown.has(neighbor));
        return (
          look && (
            <BoxNode key={id} box={box} look={look}>
              {beyond.length > 0 && (
                <text
                  class="beyond"
                  x={box.width}
                  y={box.height + 13}
                  onClick={() => wanderTo(beyond[0])}
                >
                  <title>Neighbors that are not drawn. Click to go there.</title>+{beyond.length}
                </text>
              )}
            </BoxNode>
          )
        );
      })}
      {layout.routes.map(({ from, to, points }) => {
        const look = edge(from, to);
        return look && <Arrow points={points} {...look} />;
      })}
    </Canvas>
  );
}

/** A tall block may not fit in the window, but the line that matters does. */
function partOfInterest(box: Box, look: NodeLook | null): Box {
  const lines = look?.lines ?? [];
  const current = lines.findIndex(({ tone }) => tone === "current");
  const row = current >= 0 ? current : lines.findIndex(({ isSelected }) => isSelected);
  return lines.length > 12 && row >= 0 ? boxOfLine(box, row) : box;
}
