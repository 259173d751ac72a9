// Marks drawn over Plotly's axes. Redrawing these is cheap enough for every frame; Plotly is not.
// They need no Plotly either, so the picture is there while its 5 MB are still on their way.

import { fill, svg } from "./dom.js";
import { marginsOf, Plot, themeOf } from "./plot.js";

/**
 * @typedef {object} Mark
 * @property {string} name
 * @property {Point[][]} [paths]  lines or outlines, in the axes' units
 * @property {Point[]} [spots]  where to put a shape
 * @property {string} [shape]  of each spot: a square, a diamond, or else a circle
 * @property {number} [radius]  of each spot, in pixels
 * @property {string} [text]  written at the first spot, in place of a shape
 * @property {string} [remark]  for the legend
 * @property {string} [stroke]
 * @property {string} [fill]
 * @property {number} [opacity]
 * @property {number} [width]
 * @property {string} [dash]
 */

/** @typedef {ReturnType<typeof viewOf>} Axes */

const USUAL_TYPE = 15; // pixels

/** @param {Box} box @param {{left: number, top: number, width: number, height: number}} area */
function viewOf([[left, right], [bottom, top]], area) {
  const [across, up] = [area.width / (right - left), area.height / (top - bottom)];
  return {
    area,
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

/** The box, widened one way until it fills the area at its aspect.
 * @param {Frame2D} axes @param {number} shape  the area's width / height @returns {Box} */
function filling({ box: [x, y], aspect }, shape) {
  if (!aspect) return [x, y];
  const width = Math.max(x[1] - x[0], ((y[1] - y[0]) / aspect) * shape);
  /** @param {Point} ends @param {number} span @returns {Point} */
  const about = ([low, high], span) => [(low + high - span) / 2, (low + high + span) / 2];
  return [about(x, width), about(y, (width / shape) * aspect)];
}

/** The outline of a spot, from its middle. @param {string | undefined} shape @param {number} r */
export function outline(shape, r) {
  if (shape === "diamond")
    return `m${-1.2 * r} 0l${1.2 * r} ${1.2 * r}l${1.2 * r} ${-1.2 * r}l${-1.2 * r} ${-1.2 * r}z`;
  if (shape === "square") return `m${-0.9 * r} ${-0.9 * r}h${1.8 * r}v${1.8 * r}h${-1.8 * r}z`;
  return `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
}

export class MarkedPlot extends Plot {
  /** For marks that seldom change. */
  under = svg("svg", { class: "lab-overlay", "aria-hidden": "true" });
  layer = svg("svg", { class: "lab-overlay", "aria-hidden": "true" });
  ink = "";
  paper = "";
  /** @type {Frame2D | null} */
  axes = null;
  /** Where the axes will be, until Plotly has drawn them. @type {Axes | null} */
  planned = null;
  /** @type {{layout: any, look: string, identity: string}} */
  wanted = { layout: {}, look: "", identity: "" };

  constructor() {
    super();
    this.element.append(this.under, this.layer);
  }

  /** Marks can be drawn at once. `drawAxes` then has Plotly follow. @param {Frame2D} axes */
  plan(axes) {
    const theme = themeOf(this.element);
    const [width, height] = [this.element.clientWidth || 300, this.element.clientHeight || 300];
    const look = JSON.stringify([axes, theme]);
    const identity = `${look} ${width} ${height}`;
    if (identity === this.wanted.identity || (look === this.wanted.look && this.isMoved)) return;
    const margin = { ...marginsOf(theme), t: 6 };
    const area = {
      left: margin.l,
      top: margin.t,
      width: width - margin.l - margin.r,
      height: height - margin.t - margin.b,
    };
    const box = filling(axes, area.width / area.height);
    const { xaxis, yaxis } = axes.layout;
    const scale = axes.aspect ? { scaleanchor: "x", scaleratio: 1 / axes.aspect } : {};
    const layout = {
      margin,
      modebar: { orientation: "h" },
      xaxis: { ...xaxis, range: box[0] },
      yaxis: { ...yaxis, range: box[1], ...scale },
    };
    Object.assign(this, { axes, ink: theme.ink, paper: theme.paper, wanted: { layout, look, identity } });
    this.planned = viewOf(box, area);
  }

  async drawAxes() {
    const { layout, identity } = this.wanted;
    await this.draw({ data: [], layout: structuredClone(layout) }, {}, identity);
    if (identity !== this.wanted.identity || !this.planned) return;
    this.planned = null;
    this.onMove();
  }

  /** Marks grow with the type. */
  get zoom() {
    return this.typeSize / USUAL_TYPE;
  }

  /** Then the visitor's view must outlast a change of size. */
  get isMoved() {
    const [now, own] = [this.graph.layout, this.wanted.layout].map((layout) => layout?.xaxis?.range);
    return (
      !this.planned && now && Math.abs(now[0] - own[0]) + Math.abs(now[1] - own[1]) > (own[1] - own[0]) / 50
    );
  }

  resized() {
    if (!this.axes || this.isMoved) return super.resized();
    this.plan(this.axes);
    this.onMove();
    this.drawAxes();
  }

  /** Where the axes are, and how their units map to the layer's pixels. */
  get view() {
    const { xaxis: x, yaxis: y } = this.graph._fullLayout ?? {};
    if (this.planned || !x?._length) return this.planned;
    return viewOf([x.range, y.range], {
      left: x._offset,
      top: y._offset,
      width: x._length,
      height: y._length,
    });
  }

  /** @param {Mark[]} marks */
  mark(marks, layer = this.layer) {
    const view = this.view;
    if (!view) return;
    for (const [side, pixels] of Object.entries(view.area)) layer.style.setProperty(side, `${pixels}px`);
    const at = (/** @type {Point} */ point) =>
      view
        .toPixels(point)
        .map((p) => p.toFixed(1))
        .join(" ");
    const { zoom } = this;
    const shapes = marks.map(({ name, paths = [], spots = [], text, ...look }) => {
      const common = { "data-mark": name, fill: look.fill ?? "none", opacity: look.opacity ?? 1 };
      if (text) {
        const [x, y] = view.toPixels(spots[0]);
        const halo = { stroke: this.paper, "stroke-width": 4 * zoom, "paint-order": "stroke" };
        const type = { "text-anchor": "middle", dy: "0.35em", "font-size": "0.87rem", "font-weight": 600 };
        return svg("text", { ...common, x, y, ...halo, ...type, "stroke-linejoin": "round" }, text);
      }
      const spot = outline(look.shape, look.radius ?? 0);
      const lines = paths.filter((path) => path.length).map((path) => `M${path.map(at).join("L")}`);
      return svg("path", {
        ...common,
        d: lines.join("") + spots.map((point) => `M${at(point)}${spot}`).join(""),
        stroke: look.stroke ?? "none",
        "stroke-width": zoom * (look.width ?? 1.5),
        "stroke-dasharray": look.dash ?? "none",
        "stroke-linecap": "round",
        "stroke-linejoin": "round",
      });
    });
    fill(layer, ...shapes);
  }
}
