// Marks drawn over a chart. Redrawing these is cheap enough for every frame; Plotly is not.

import { fill, svg } from "./dom.js";
import { Plot, themeOf } from "./plot.js";

/**
 * @typedef {object} Mark
 * @property {string} name
 * @property {Point[][]} [paths]  lines or outlines, in the axes' units
 * @property {Point[]} [spots]  where to put a ring or a diamond
 * @property {number} [radius]  of each spot, in pixels
 * @property {boolean} [diamond]
 * @property {string} [stroke]
 * @property {string} [fill]
 * @property {number} [opacity]
 * @property {number} [width]
 * @property {string} [dash]
 */

export class MarkedPlot extends Plot {
  layer = svg("svg", { class: "lab-overlay", "aria-hidden": "true" });
  ink = "";

  constructor() {
    super();
    this.element.append(this.layer);
  }

  /** @param {Figure} figure @param {object} layout @param {string} identity */
  async draw(figure, layout, identity) {
    await super.draw(figure, layout, identity);
    this.ink = themeOf(this.element).ink;
  }

  /** Where the axes are, and how their units map to the layer's pixels. Null until drawn. */
  get view() {
    const { xaxis: x, yaxis: y } = this.graph._fullLayout ?? {};
    if (!x?._length) return null;
    const [[left, right], [bottom, top]] = [x.range, y.range];
    const [across, up] = [x._length / (right - left), y._length / (top - bottom)];
    return {
      box: { left: x._offset, top: y._offset, width: x._length, height: y._length },
      /** @type {Point[]} */
      corners: [
        [left, bottom],
        [right, bottom],
        [right, top],
        [left, top],
      ],
      /** @param {Point} point @returns {Point} */
      toPixels: ([a, b]) => [(a - left) * across, (top - b) * up],
      /** @param {Point} pixel @returns {Point} */
      toUnits: ([a, b]) => [left + a / across, top - b / up],
    };
  }

  /** @param {Mark[]} marks */
  mark(marks) {
    const view = this.view;
    if (!view) return;
    for (const [side, pixels] of Object.entries(view.box)) this.layer.style.setProperty(side, `${pixels}px`);
    const at = (/** @type {Point} */ point) =>
      view
        .toPixels(point)
        .map((p) => p.toFixed(1))
        .join(" ");
    const paths = marks.map((mark) => {
      const r = mark.radius ?? 0;
      const spot = mark.diamond
        ? `m${-r} 0l${r} ${r}l${r} ${-r}l${-r} ${-r}z`
        : `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
      const lines = (mark.paths ?? [])
        .filter((path) => path.length)
        .map((path) => `M${path.map(at).join("L")}`);
      const spots = (mark.spots ?? []).map((point) => `M${at(point)}${spot}`);
      return svg("path", {
        "data-mark": mark.name,
        d: lines.join("") + spots.join(""),
        fill: mark.fill ?? "none",
        stroke: mark.stroke ?? "none",
        opacity: mark.opacity ?? 1,
        "stroke-width": mark.width ?? 1.5,
        "stroke-dasharray": mark.dash ?? "none",
        "stroke-linecap": "round",
      });
    });
    fill(this.layer, ...paths);
  }
}
