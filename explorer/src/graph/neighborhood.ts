// A graph of thousands of nodes is neither quick to lay out nor of use to look at, so only the part
// around the node of interest is drawn.
import { useRef } from "preact/hooks";

/** The search goes no further than a node with more neighbors, such as an interpreter's dispatch. */
const HUB = 8;

export interface Surroundings {
  nodes: readonly number[];
  neighbors(node: number): readonly number[];
}

/** The nodes nearest to `centers`, by breadth-first search. */
export function neighborhood(
  graph: Surroundings,
  centers: readonly number[],
  limit: number,
): Set<number> {
  const found = new Set(centers.slice(0, limit));
  for (const node of found) {
    const neighbors = graph.neighbors(node);
    if (neighbors.length > HUB && !centers.includes(node)) continue;
    for (const neighbor of neighbors.slice(0, HUB)) {
      if (found.size < limit) found.add(neighbor);
    }
  }
  return found;
}

/**
 * The nodes to draw: all of a graph of up to `whole` nodes, or else `part` of them around `centers`.
 * The answer stays the same object while it holds the first center, so that the drawing stays put.
 */
export function useNeighborhood(
  graph: Surroundings,
  centers: readonly number[],
  { whole, part }: { whole: number; part: number },
): ReadonlySet<number> {
  const last = useRef<{ graph: Surroundings; shown: Set<number> } | undefined>(undefined);
  const known = centers.filter((center) => graph.nodes.includes(center));
  const [center] = known;
  if (last.current?.graph !== graph || (center !== undefined && !last.current.shown.has(center))) {
    const opening = new Set(graph.nodes.slice(0, graph.nodes.length <= whole ? whole : part));
    const shown =
      center === undefined || opening.has(center) ? opening : neighborhood(graph, known, part);
    last.current = { graph, shown };
  }
  return last.current.shown;
}
