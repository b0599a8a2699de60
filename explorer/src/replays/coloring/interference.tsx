// Draws the interference graph, or in a large one the neighbors of the node at hand.
import { useContext, useMemo } from "preact/hooks";

import { useSpotlightOn } from "../../code/spotlight";
import { AskedNode } from "../../graph/asked";
import { CHARACTER_WIDTH } from "../../graph/box_node";
import { Canvas } from "../../graph/canvas";
import { type ForceLayout, layOutByForce } from "../../graph/force_layout";
import type { Point } from "../../graph/geometry";
import type { Flow } from "../../model/flow";
import { shortened } from "../../model/words";
import type { ValueId } from "../../recording";
import { useExplorer } from "../../shell/context";
import { classes } from "../../widgets/classes";
import type { Tone } from "../../widgets/tone";
import { useLatest } from "../../widgets/use_latest";
import type { ColoringStory } from "./coloring";
import type { MergedGraph } from "./merged_graph";

const WHOLE_GRAPH = 60;
const NEIGHBORHOOD = 26;
const BEND = 0.14;

interface Props {
  flow: Flow;
  story: ColoringStory;
}

export function Interference({ flow, story }: Props) {
  const { selection } = useExplorer();
  const { graph } = story;
  const isSelected = (node: ValueId) =>
    graph.members(node).some((value) => selection.hasKey(flow.instruction(value)?.key));
  const nodes = graph.nodes;
  const asked = useContext(AskedNode);
  const focus = useLatest(asked ?? story.current[0], nodes.find(isSelected));
  useSpotlightOn(story.current.map((node) => flow.instruction(node))[0]);
  const isWhole = graph.original.nodes.length <= WHOLE_GRAPH;
  const layout = useMemo(
    () =>
      isWhole
        ? layOutAll(graph)
        : layOutAround(graph, [
            graph.nodeOf(focus ?? nodes[0] ?? 0),
            ...(asked === undefined ? story.current : []),
          ]),
    [isWhole || `${focus ?? ""} ${story.current.join()} ${nodes.length}`],
  );
  const shown = [...layout.centers].filter(([node]) => graph.nodeOf(node) === node);
  const center = focus === undefined ? undefined : layout.centers.get(focus);
  return (
    <Canvas
      extent={layout}
      focus={center && { x: center.x - 40, y: center.y - 20, width: 80, height: 40 }}
      legend={<Key note={isWhole ? undefined : `${shown.length} of ${nodes.length} nodes`} />}
    >
      {shown.map(([node]) => (
        <Links story={story} layout={layout} node={node} />
      ))}
      {shown.map(([node, point]) => (
        <Node flow={flow} story={story} node={node} point={point} isSelected={isSelected(node)} />
      ))}
    </Canvas>
  );
}

function layOutAll({ original }: MergedGraph): ForceLayout {
  return layOutByForce(
    original.nodes.map(([value]) => value),
    [...original.edges, ...original.copies],
  );
}

function layOutAround(graph: MergedGraph, centers: ValueId[]): ForceLayout {
  const around = (node: ValueId) => [
    ...graph.copyPartners(node).slice(0, 4),
    ...graph.neighbors(node),
  ];
  const nodes = [...new Set([...centers, ...centers.flatMap(around)])].slice(0, NEIGHBORHOOD);
  return layOutByForce(
    nodes,
    nodes.flatMap((node) => around(node).map((other) => [node, other] as const)),
  );
}

function Links({
  story,
  layout,
  node,
}: {
  story: ColoringStory;
  layout: ForceLayout;
  node: ValueId;
}) {
  const { graph, stack } = story;
  const asked = useContext(AskedNode);
  const current = asked === undefined ? story.current : [asked];
  const link = (kind: string) => (other: ValueId) => {
    const [from, to] = [layout.centers.get(node), layout.centers.get(other)];
    if (!from || !to || other < node) return null;
    const isOut = [node, other].some((end) => stack.has(end) && !current.includes(end));
    const tone = isOut
      ? "faded"
      : current.includes(node) || current.includes(other)
        ? "current"
        : undefined;
    return (
      <path class={classes("link", kind, tone)} d={arc(from, to, kind === "copy" ? -BEND : BEND)} />
    );
  };
  return (
    <>
      {graph.neighbors(node).map(link("interference"))}
      {graph.copyPartners(node).map(link("copy"))}
    </>
  );
}

/** A straight link could pass under a node in the same row, and seem to end there. */
function arc(from: Point, to: Point, bend: number): string {
  const x = (from.x + to.x) / 2 + (to.y - from.y) * bend;
  const y = (from.y + to.y) / 2 - (to.x - from.x) * bend;
  return `M${from.x} ${from.y}Q${x} ${y} ${to.x} ${to.y}`;
}

function Node({
  flow,
  story,
  node,
  point,
  isSelected,
}: Props & { node: ValueId; point: Point; isSelected: boolean }) {
  const { selectValue } = useExplorer();
  const members = story.graph.members(node);
  const name =
    shortened(flow.nameOf(node), 10) + (members.length > 1 ? ` +${members.length - 1}` : "");
  const register = story.registers.get(node);
  const isAsked = useContext(AskedNode) === node;
  const status = isAsked ? "?" : story.spilled.has(node) ? "spilled" : register;
  const tone = isAsked ? "related" : toneOf(story, node);
  const width = Math.max(name.length, 5) * CHARACTER_WIDTH + 16;
  const shape = { x: -width / 2, y: -17, width, height: 34, rx: 15 };
  return (
    <g
      class={classes("node disc", tone)}
      data-node={flow.nameOf(node)}
      transform={`translate(${point.x} ${point.y})`}
      onClick={() => selectValue(flow.instruction(node))}
    >
      <title>{members.map((member) => flow.nameOf(member)).join(" ")}</title>
      {isSelected && (
        <rect class="halo" x={shape.x - 4} y={-21} width={width + 8} height={42} rx={19} />
      )}
      <rect class="body" {...shape} style={register ? { fill: colorOf(register) } : {}} />
      <rect class="frame" {...shape} />
      <text y={status ? -2 : 4}>{name}</text>
      {status && (
        <text class="name" y={11}>
          {status}
        </text>
      )}
    </g>
  );
}

function toneOf({ current, related, stack }: ColoringStory, node: ValueId): Tone | undefined {
  if (current.includes(node)) return "current";
  if (related.includes(node)) return "related";
  return stack.has(node) ? "faded" : undefined;
}

const hues = new Map<string, number>();
const GOLDEN_ANGLE = 137.5; // keeps any few hues far apart

function colorOf(register: string): string {
  const hue = hues.get(register) ?? 20 + hues.size * GOLDEN_ANGLE;
  hues.set(register, hue);
  return `light-dark(hsl(${hue} 75% 84%), hsl(${hue} 42% 28%))`;
}

function Key({ note }: { note?: string }) {
  const entry = (kind: string) => (
    <span>
      <svg width="22" height="14">
        <line class={`link ${kind}`} x1={0} y1={7} x2={22} y2={7} />
      </svg>
      {kind}
    </span>
  );
  return (
    <>
      {note && <b>{note}</b>}
      {entry("interference")}
      {entry("copy")}
    </>
  );
}
