// A node of a layered graph: a title bar, and lines of fixed-width text.
import type { ComponentChildren } from "preact";

import { classes } from "../widgets/classes";
import type { Tone } from "../widgets/tone";
import type { Box, Size } from "./geometry";

export const CHARACTER_WIDTH = 7.25;
const LINE_HEIGHT = 17;
const TITLE_HEIGHT = 22;
const PADDING = 8;

export interface NodeLine {
  content: ComponentChildren;
  tone?: Tone;
  isSelected?: boolean;
  isStruck?: boolean;
  tooltip?: string;
  onClick?: () => void;
}

export interface NodeLook {
  title: string;
  /** At the right of the title bar. */
  tag?: string;
  tone?: Tone;
  isSelected?: boolean;
  lines?: readonly NodeLine[];
  onClick?: () => void;
}

/** The text that a node has room for. It holds for all steps, so that nothing moves between them. */
export interface Room {
  columns: number;
  rows: number;
}

export function sizeFor({ columns, rows }: Room): Size {
  return {
    width: columns * CHARACTER_WIDTH + 2 * PADDING,
    height: TITLE_HEIGHT + (rows > 0 ? rows * LINE_HEIGHT + PADDING : 0),
  };
}

export function boxOfLine(node: Box, row: number): Box {
  return {
    ...node,
    y: node.y + TITLE_HEIGHT + PADDING / 2 + row * LINE_HEIGHT,
    height: LINE_HEIGHT,
  };
}

export function BoxNode({
  box,
  look,
  children,
}: {
  box: Box;
  look: NodeLook;
  children?: ComponentChildren;
}) {
  const { width, height } = box;
  return (
    <g
      class={classes("node", look.tone, look.isSelected && "selected")}
      transform={`translate(${box.x} ${box.y})`}
      data-node={look.title}
    >
      {look.isSelected && (
        <rect class="halo" x={-4} y={-4} width={width + 8} height={height + 8} rx={8} />
      )}
      <rect class="body" width={width} height={height} rx={5} />
      <g class="title" onClick={look.onClick}>
        <rect width={width} height={TITLE_HEIGHT} rx={5} />
        <text class="name" x={PADDING} y={15}>
          {look.title}
        </text>
        <text class="tag" x={width - PADDING} y={15}>
          {look.tag}
        </text>
      </g>
      {look.lines?.map((line, row) => (
        <Line line={line} box={boxOfLine({ ...box, x: 0, y: 0 }, row)} />
      ))}
      <rect class="frame" width={width} height={height} rx={5} />
      {children}
    </g>
  );
}

function Line({ line, box }: { line: NodeLine; box: Box }) {
  return (
    <g
      class={classes("line", line.tone, line.isSelected && "selected", line.isStruck && "struck")}
      onClick={line.onClick}
    >
      {line.tooltip && <title>{line.tooltip}</title>}
      <rect {...box} />
      {(line.isSelected === true || line.tone === "current") && (
        <rect class="bar" {...box} width={4} />
      )}
      <text x={PADDING} y={box.y + 13}>
        {line.content}
      </text>
    </g>
  );
}
