// A small square picture, drawn as SVG so that it stays sharp and follows the theme.

import { svg } from "../../player/frontend/dom.js";

export class Pixels {
  /** @param {number} side @param {string} label */
  constructor(side, label) {
    const places = Array.from({ length: side * side }, (_, k) => [k % side, Math.floor(k / side)]);
    this.cells = places.map(([x, y]) => svg("rect", { x, y, width: 1, height: 1 }));
    this.minuses = places.map(([x, y]) => `M${x + 0.36} ${y + 0.5}h0.28`);
    this.marks = svg("path", { stroke: "currentColor", "stroke-width": 0.06, opacity: 0.7 });
    const frame = { class: "lab-pixels", viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": label };
    const grid = svg("g", { "shape-rendering": "crispEdges" }, ...this.cells);
    this.element = svg("svg", frame, grid, this.marks);
  }

  /** Negative values get a minus too, so that the sign does not rest on colour.
   * @param {ArrayLike<number>} values @param {number} full @param {string[]} colours negative, positive */
  paint(values, full, colours = ["currentColor", "currentColor"]) {
    for (const [k, cell] of this.cells.entries()) {
      cell.setAttribute("fill", colours[values[k] < 0 ? 0 : 1]);
      cell.setAttribute("fill-opacity", `${Math.abs(values[k]) / full}`);
    }
    this.marks.setAttribute("d", this.minuses.filter((_, k) => values[k] < -0.1 * full).join(""));
    return this.element;
  }
}
