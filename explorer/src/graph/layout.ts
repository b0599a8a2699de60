// Lays out a directed graph in layers, with dagre.
import { Graph, layout } from "@dagrejs/dagre";
import type { EdgeLabel, GraphLabel, NodeLabel } from "@dagrejs/dagre";

import { Lists } from "../model/lookup";

import type { Surroundings } from "./neighborhood";
import { type Box, boxAround, type Point, type Size } from "./geometry";

export interface Digraph extends Surroundings {
  successors(node: number): readonly number[];
}

export interface Route {
  from: number;
  to: number;
  points: Point[];
}

export interface Layout extends Box {
  boxes: Map<number, Box>;
  routes: Route[];
}

export function digraphOf(nodes: readonly number[], edges: Iterable<[number, number]>): Digraph {
  const successors = new Lists<number, number>();
  const neighbors = new Lists<number, number>();
  for (const [from, to] of edges) {
    if (successors.of(from).includes(to)) continue;
    successors.add(from, to);
    neighbors.add(from, to);
    neighbors.add(to, from);
  }
  return {
    nodes,
    successors: (node) => successors.of(node),
    neighbors: (node) => neighbors.of(node),
  };
}

export function layOut(
  graph: Digraph,
  shown: ReadonlySet<number>,
  sizeOf: (node: number) => Size,
): Layout {
  const drawing = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  drawing.setGraph({ nodesep: 26, ranksep: 34, edgesep: 16 });
  // dagre breaks cycles by a search in the order of the names, and a name that is a number would
  // be sorted. This way the search starts at the entry, and loops point upward.
  const nameOf = (node: number) => `n${node}`;
  const nodes = graph.nodes.filter((node) => shown.has(node));
  const edges = nodes.flatMap((from) =>
    graph
      .successors(from)
      .filter((to) => shown.has(to))
      .map((to) => ({ from, to })),
  );
  for (const node of nodes) drawing.setNode(nameOf(node), { ...sizeOf(node) });
  for (const { from, to } of edges) drawing.setEdge(nameOf(from), nameOf(to), {});
  layout(drawing);

  const boxOf = (node: number): Box => {
    const { x = 0, y = 0, width, height } = drawing.node(nameOf(node));
    return { x: x - width / 2, y: y - height / 2, width, height };
  };
  const routes = edges.map(({ from, to }) => ({
    from,
    to,
    points: drawing.edge(nameOf(from), nameOf(to)).points ?? [],
  }));
  const boxes = new Map(nodes.map((node) => [node, boxOf(node)]));
  const corners = [...boxes.values()].flatMap(({ x, y, width, height }) => [
    { x, y },
    { x: x + width, y: y + height },
  ]);
  return { ...boxAround([...corners, ...routes.flatMap(({ points }) => points)]), boxes, routes };
}
