// Saves a drawing as an SVG file that needs neither the page nor its style sheet.
import type { Box } from "./geometry";

const PROPERTIES = [
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-width",
  "stroke-dasharray",
  "opacity",
  "font-family",
  "font-size",
  "font-weight",
  "text-anchor",
  "text-decoration-line",
  "white-space",
  "paint-order",
];

export function saveSvg(svg: SVGSVGElement, bounds: Box, name: string): void {
  const copy = svg.cloneNode(true) as SVGSVGElement;
  inlineStyles(svg, copy);
  copy.querySelector(".viewport")?.removeAttribute("transform");
  copy.setAttribute("viewBox", [bounds.x, bounds.y, bounds.width, bounds.height].join(" "));
  copy.setAttribute("width", String(bounds.width));
  copy.setAttribute("height", String(bounds.height));
  copy.style.background = getComputedStyle(document.body).backgroundColor;

  const text = new XMLSerializer().serializeToString(copy);
  const link = document.createElement("a");
  link.href = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(text)}`;
  link.download = `${name}.svg`;
  link.click();
}

function inlineStyles(original: SVGSVGElement, copy: SVGSVGElement): void {
  const copies = copy.querySelectorAll("*");
  original.querySelectorAll("*").forEach((element, index) => {
    const style = getComputedStyle(element);
    const declarations = PROPERTIES.map((name) => `${name}:${style.getPropertyValue(name)}`);
    copies[index]?.setAttribute("style", declarations.join(";"));
  });
}
