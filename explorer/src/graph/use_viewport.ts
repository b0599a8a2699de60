// Pans and zooms an SVG's ".viewport", by mouse through d3-zoom and on request.
import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity, type ZoomTransform, zoomTransform } from "d3-zoom";
import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

import { useSize } from "../widgets/use_size";
import type { Box, Size } from "./geometry";

export const MARGIN = 16;
const LEGIBLE_SCALE = 0.78;
const LARGEST_FIT = 1.2;

export interface Viewport {
  zoomBy: (factor: number) => void;
  panBy: (x: number, y: number) => void;
  showAll: () => void;
}

/** Starts afresh when `bounds` is another object, and keeps `focus` in sight. */
export function useViewport(
  svg: RefObject<SVGSVGElement | null>,
  bounds: Box,
  focus?: Box,
): Viewport {
  const room = useSize(svg);
  const behavior = useMemo(() => zoom<SVGSVGElement, unknown>().scaleExtent([0.03, 4]), []);
  // Once the reader has chosen a view of a drawing, a change of room leaves it alone.
  const adjusted = useRef<Box | undefined>(undefined);

  const moveTo = (choose: (now: ZoomTransform) => ZoomTransform) => {
    if (!svg.current || room.width === 0) return;
    behavior.transform(select(svg.current), choose(zoomTransform(svg.current)));
  };
  useLayoutEffect(() => {
    if (!svg.current) return;
    const viewport = svg.current.querySelector<SVGGElement>(".viewport");
    behavior.on("zoom", ({ transform, sourceEvent }: D3ZoomEvent<SVGSVGElement, unknown>) => {
      viewport?.setAttribute("transform", transform.toString());
      // For headings that stay in sight: see ".sticky" in the style sheet.
      viewport?.style.setProperty("--top-in-sight", `${transform.invertY(0)}px`);
      if (sourceEvent) adjusted.current = bounds;
    });
    select(svg.current).call(behavior).on("dblclick.zoom", null);
  }, [bounds]);
  useLayoutEffect(() => {
    if (adjusted.current !== bounds) moveTo(() => fit(bounds, room, LEGIBLE_SCALE));
  }, [bounds, room]);
  useLayoutEffect(() => {
    if (focus) moveTo((now) => bringIntoSight(focus, bounds, room, now));
  }, [bounds, room, focus?.x, focus?.y]);

  const adjust = (choose: (now: ZoomTransform) => ZoomTransform) => {
    adjusted.current = bounds;
    moveTo(choose);
  };
  return {
    zoomBy: (factor) => {
      adjusted.current = bounds;
      if (svg.current) behavior.scaleBy(select(svg.current), factor);
    },
    panBy: (x, y) => adjust((now) => now.translate(x / now.k, y / now.k)),
    showAll: () => adjust(() => fit(bounds, room, 0)),
  };
}

/** Centers the drawing. One that is too tall at the least scale shows its top. */
function fit(bounds: Box, room: Size, leastScale: number): ZoomTransform {
  const fitting = Math.min(room.width / bounds.width, room.height / bounds.height, LARGEST_FIT);
  const scale = Math.max(fitting, leastScale);
  const left = (room.width - bounds.width * scale) / 2;
  const top = Math.max(0, (room.height - bounds.height * scale) / 2);
  return zoomIdentity.translate(left, top).scale(scale).translate(-bounds.x, -bounds.y);
}

/** Pans only along an axis on which the box is out of sight, and not past the drawing's edge. */
function bringIntoSight(box: Box, bounds: Box, room: Size, now: ZoomTransform): ZoomTransform {
  const shift = (axis: "x" | "y", side: "width" | "height") => {
    const [start, length] = [box[axis] * now.k + now[axis], box[side] * now.k];
    if (start >= 0 && start + length <= room[side]) return 0;
    const centering = Math.max(MARGIN, (room[side] - length) / 2) - start;
    const toNearEdge = -(bounds[axis] * now.k + now[axis]);
    const toFarEdge = toNearEdge + room[side] - bounds[side] * now.k;
    return toFarEdge > toNearEdge
      ? (toNearEdge + toFarEdge) / 2
      : Math.max(toFarEdge, Math.min(centering, toNearEdge));
  };
  return now.translate(shift("x", "width") / now.k, shift("y", "height") / now.k);
}
