// An SVG drawing that can be panned, zoomed and saved.
import type { ComponentChildren } from "preact";
import { useMemo, useRef } from "preact/hooks";

import { useExplorer } from "../shell/context";
import { useKeys } from "../widgets/use_keys";
import { type Box, widened } from "./geometry";
import { saveSvg } from "./svg_export";
import { MARGIN, useViewport } from "./use_viewport";

const PAN = 80;
const ZOOM = 1.3;

interface Props {
  /** Of the whole drawing. The view starts afresh when this is another object. */
  extent: Box;
  /** A part to keep in sight. */
  focus?: Box;
  legend?: ComponentChildren;
  /** Of a view's two drawings, the one that the keys leave alone. */
  isSecondary?: boolean;
  children: ComponentChildren;
}

export function Canvas({ extent, focus, legend, isSecondary, children }: Props) {
  const { route } = useExplorer();
  const svg = useRef<SVGSVGElement>(null);
  const bounds = useMemo(() => widened(extent, MARGIN), [extent]);
  const { zoomBy, panBy, showAll } = useViewport(svg, bounds, focus);
  const save = () => {
    if (svg.current) saveSvg(svg.current, bounds, `${route.function}-${route.view}-${route.step}`);
  };
  const tools = [
    { key: "+", label: "+", title: "Zoom in", run: () => zoomBy(ZOOM) },
    { key: "-", label: "−", title: "Zoom out", run: () => zoomBy(1 / ZOOM) },
    { key: "0", label: "Fit", title: "Show the whole drawing", run: showAll },
    { key: "e", label: "SVG", title: "Save as SVG", run: save },
  ];
  const keys = {
    ...Object.fromEntries(tools.map(({ key, run }) => [key, run])),
    "Shift+ArrowLeft": () => panBy(PAN, 0),
    "Shift+ArrowRight": () => panBy(-PAN, 0),
    "Shift+ArrowUp": () => panBy(0, PAN),
    "Shift+ArrowDown": () => panBy(0, -PAN),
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
