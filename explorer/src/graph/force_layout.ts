// Lays out an undirected graph with d3-force, once, so that its nodes then stay put.
import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";

import { type Box, boxAround, type Point, widened } from "./geometry";

export interface ForceLayout extends Box {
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
    .force("link", forceLink(springs).distance(3.2 * RADIUS))
    .force("charge", forceManyBody().strength(-380))
    .force("collide", forceCollide(RADIUS))
    .force("x", forceX().strength(0.14))
    .force("y", forceY().strength(0.18))
    .stop()
    .tick(TICKS);
  return { ...widened(boxAround(points), RADIUS / 1.5), centers: bodies };
}
