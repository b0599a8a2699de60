// Lays out an undirected graph with d3-force, once, so that its nodes then stay put.
import type { Point } from "@dagrejs/dagre";
import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";

import type { Size } from "../widgets/use_size";

export interface ForceLayout extends Size {
  centers: Map<number, Point>;
}

const RADIUS = 46;
const TICKS = 200;

/** Links with an end outside `nodes` are ignored. */
export function layOutByForce(
  nodes: readonly number[],
  links: readonly (readonly [number, number, ...unknown[]])[],
): ForceLayout {
  const bodies = new Map(nodes.map((id) => [id, { x: Number.NaN, y: Number.NaN }]));
  const springs = links.flatMap(([one, other]) => {
    const [source, target] = [bodies.get(one), bodies.get(other)];
    return source && target ? [{ source, target }] : [];
  });
  const points = [...bodies.values()];
  forceSimulation(points)
    .force("link", forceLink(springs).distance(2.6 * RADIUS))
    .force("charge", forceManyBody().strength(-420))
    .force("collide", forceCollide(RADIUS))
    .force("x", forceX().strength(0.11))
    .force("y", forceY().strength(0.11))
    .stop()
    .tick(TICKS);

  const extent = (axis: "x" | "y") => {
    const least = Math.min(0, ...points.map((point) => point[axis]));
    for (const point of points) point[axis] += RADIUS - least;
    return Math.max(0, ...points.map((point) => point[axis])) + RADIUS;
  };
  return { centers: bodies, width: extent("x"), height: extent("y") };
}
