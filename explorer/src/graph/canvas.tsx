// An SVG drawing that can be panned, zoomed and saved.
import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity, type ZoomTransform, zoomTransform } from "d3-zoom";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

import { useKeys } from "../widgets/use_keys";
import { type Size, useSize } from "../widgets/use_size";
import { type Box, saveSvg } from "./svg_export";

const MARGIN = 20;
const PAN = 80;
const LEGIBLE_SCALE = 0.72;
const LARGEST_FIT = 1.25;

interface Props {
  /** Of the whole drawing. The view starts afresh when this is another object. */
  size: Size;
  /** A part to keep in sight. */
  focus?: Box;
  legend?: ComponentChildren;
  /** Of a view's two drawings, the one that the keys leave alone. */
  isSecondary?: boolean;
  children: ComponentChildren;
}

export function Canvas({ size, focus, legend, isSecondary, children }: Props) {
  const svg = useRef<SVGSVGElement>(null);
  const room = useSize(svg);
  const behavior = useMemo(() => zoom<SVGSVGElement, unknown>().scaleExtent([0.03, 4]), []);
  const bounds = {
    x: -MARGIN,
    y: -MARGIN,
    width: size.width + 2 * MARGIN,
    height: size.height + 2 * MARGIN,
  };

  const moveTo = (choose: (now: ZoomTransform) => ZoomTransform) => {
    if (!svg.current || room.width === 0) return;
    behavior.transform(select(svg.current), choose(zoomTransform(svg.current)));
  };
  useLayoutEffect(() => {
    if (!svg.current) return;
    const viewport = svg.current.querySelector(".viewport");
    behavior.on("zoom", ({ transform }: D3ZoomEvent<SVGSVGElement, unknown>) => {
      viewport?.setAttribute("transform", transform.toString());
    });
    select(svg.current).call(behavior).on("dblclick.zoom", null);
  }, [behavior]);
  useLayoutEffect(() => {
    moveTo(() => fit(bounds, room, LEGIBLE_SCALE));
  }, [size, room.width]);
  useLayoutEffect(() => {
    if (focus) moveTo((now) => bringIntoSight(focus, room, now));
  }, [size, room.width, room.height, focus?.x, focus?.y]);

  const zoomBy = (factor: number) => () => {
    if (svg.current) behavior.scaleBy(select(svg.current), factor);
  };
  const tools = [
    { key: "+", label: "+", title: "Zoom in", run: zoomBy(1.3) },
    { key: "-", label: "−", title: "Zoom out", run: zoomBy(1 / 1.3) },
    {
      key: "0",
      label: "Fit",
      title: "Show the whole drawing",
      run: () => moveTo(() => fit(bounds, room, 0)),
    },
    {
      key: "e",
      label: "SVG",
      title: "Save as SVG",
      run: () => {
        if (svg.current) saveSvg(svg.current, bounds, fileName());
      },
    },
  ];
  const panBy = (x: number, y: number) => () =>
    moveTo((now) => now.translate(x / now.k, y / now.k));
  const keys = {
    ...Object.fromEntries(tools.map(({ key, run }) => [key, run])),
    "Shift+ArrowLeft": panBy(PAN, 0),
    "Shift+ArrowRight": panBy(-PAN, 0),
    "Shift+ArrowUp": panBy(0, PAN),
    "Shift+ArrowDown": panBy(0, -PAN),
  };
  useKeys(isSecondary ? {} : keys);
  return (
    <div class="canvas">
      <svg ref={svg}>
        <g class="viewport">{children}</g>
      </svg>
      <footer>
        <span class="legend">{legend}</span>
        {tools.map(({ key, label, title, run }) => (
          <button title={`${title} (${key})`} aria-label={title} onClick={run}>
            {label}
          </button>
        ))}
      </footer>
    </div>
  );
}

function fileName(): string {
  return [...new URLSearchParams(location.hash.slice(1)).values()].join("-") || "huecc";
}

/** Centres the drawing. One that is too tall at the least scale shows its top. */
function fit(bounds: Box, room: Size, leastScale: number): ZoomTransform {
  const fitting = Math.min(room.width / bounds.width, room.height / bounds.height, LARGEST_FIT);
  const scale = Math.max(fitting, leastScale);
  const left = (room.width - bounds.width * scale) / 2;
  const top = Math.max(0, (room.height - bounds.height * scale) / 2);
  return zoomIdentity.translate(left, top).scale(scale).translate(-bounds.x, -bounds.y);
}

/** Pans only along an axis on which the box is out of sight. */
function bringIntoSight(box: Box, room: Size, now: ZoomTransform): ZoomTransform {
  const shift = (start: number, length: number, available: number) => {
    if (start >= 0 && start + length <= available) return 0;
    return Math.max(MARGIN, (available - length) / 2) - start;
  };
  const x = shift(now.applyX(box.x), box.width * now.k, room.width);
  const y = shift(now.applyY(box.y), box.height * now.k, room.height);
  return now.translate(x / now.k, y / now.k);
}
