// A Plotly chart in the page's theme.

import { html, nextPaint } from "./dom.js";
import { savePicture } from "./snapshot.js";

/** @param {Element} element */
export function themeOf(element) {
  const style = getComputedStyle(element);
  const read = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`).trim();
  return {
    ink: read("ink"),
    paper: read("paper"),
    muted: "#868c9c",
    font: { family: style.fontFamily, color: read("ink"), size: 0.85 * parseFloat(style.fontSize) },
  };
}

/** @param {ReturnType<typeof themeOf>} theme */
export const marginsOf = ({ font: { size } }) => ({
  l: Math.round(4 * size),
  r: 10,
  t: Math.round(2.2 * size),
  b: Math.round(3.3 * size),
});

let plotlyAddress = "";
/** @type {Promise<unknown> | undefined} */
let plotlyLoading;

/** It is fetched now, and run when a chart first needs it: running it stops the page for a while.
 * @param {string} address */
export function takePlotlyFrom(address) {
  plotlyAddress = address;
  document.head.append(html("link", { rel: "preload", as: "script", href: address }));
}

function plotly() {
  plotlyLoading ??= window.Plotly
    ? Promise.resolve()
    : nextPaint().then(
        () =>
          new Promise((onload, onerror) =>
            document.head.append(Object.assign(html("script", { src: plotlyAddress }), { onload, onerror })),
          ),
      );
  return plotlyLoading;
}

/** Copies a figure, with the theme's colours for "@ink", "@muted" and "@paper".
 * @param {any} value @param {Record<string, unknown>} theme @returns {any} */
function themed(value, theme, key = "") {
  if (typeof value === "string") return /color/.test(key) && value[0] === "@" ? theme[value.slice(1)] : value;
  if (Array.isArray(value)) return value.map((item) => themed(item, theme, key));
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, themed(item, theme, name)]));
}

/** @param {ReturnType<typeof themeOf>} theme */
function template(theme) {
  const { font, paper } = theme;
  const axis = {
    gridcolor: "rgba(134,140,156,.16)",
    zerolinecolor: "rgba(134,140,156,.45)",
    automargin: true,
    ticklabelstandoff: 3,
    title: { standoff: 6, font: { size: 1.05 * font.size } },
  };
  const wall = { gridcolor: "rgba(134,140,156,.35)", showbackground: false };
  return {
    layout: {
      font,
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      margin: marginsOf(theme),
      legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom" },
      hoverlabel: { bgcolor: paper, font },
      modebar: { bgcolor: "rgba(0,0,0,0)", color: "#868c9c", activecolor: font.color, orientation: "v" },
      xaxis: axis,
      yaxis: axis,
      scene: { xaxis: wall, yaxis: wall, zaxis: wall },
    },
  };
}

/** On a touch screen a swipe must scroll the page, so zooming is by buttons. */
export const isTouch = () => matchMedia("(pointer: coarse)").matches;

export class Plot {
  /** Plotly adds its own properties to this element. @type {any} */
  graph = html("div", { class: "lab-graph" });
  element = html("div", { class: "lab-plot", role: "group" }, this.graph);
  drawn = "";
  /** Made once, or Plotly would take them for a new configuration. @type {unknown} */
  buttons;
  /** Called when the axes have moved. */
  onMove = () => {};

  resizing = new ResizeObserver(() => this.element.clientWidth && this.resized());

  constructor() {
    this.resizing.observe(this.element);
  }

  /** Of the type, in pixels. */
  get typeSize() {
    return parseFloat(getComputedStyle(this.element).fontSize);
  }

  resized() {
    const { clientWidth: width, clientHeight: height } = this.element;
    const layout = this.graph.layout;
    if (layout && (width !== layout.width || height !== layout.height))
      window.Plotly.relayout(this.graph, { width, height });
  }

  /** `identity` tells when the same figure comes again, which need not be drawn again.
   * @param {Figure} figure @param {object} layout @param {string} identity */
  async draw(figure, layout = {}, identity = "") {
    await plotly();
    const theme = themeOf(this.element);
    const key = identity && JSON.stringify([identity, layout, theme]);
    if ((key && key === this.drawn) || !this.element.isConnected) return;
    this.drawn = key;
    const first = !this.graph.layout;
    const own = themed(figure, theme);
    const size = { width: this.element.clientWidth || 300, height: this.element.clientHeight || 300 };
    const touch = isTouch() ? { dragmode: false } : {};
    await window.Plotly.react(this.graph, {
      data: own.data,
      layout: { template: template(theme), ...size, ...own.layout, ...layout, ...touch },
      config: this.config(own.layout),
    });
    if (first) {
      this.graph.on("plotly_afterplot", () => this.onMove());
      this.graph.on("plotly_relayout", () => this.onMove());
    }
  }

  /** @param {any} layout */
  config(layout) {
    const zoom = layout.scene ? ["resetCameraDefault3d"] : ["zoomIn2d", "zoomOut2d", "resetScale2d"];
    this.buttons ??= [[...(layout.xaxis?.fixedrange ? [] : zoom), this.saver("png"), this.saver("svg")]];
    return {
      displaylogo: false,
      showTips: false,
      scrollZoom: false,
      doubleClick: "reset",
      modeBarButtons: this.buttons,
    };
  }

  /** @param {"png" | "svg"} format */
  saver(format) {
    const click = () => savePicture(this.element.closest("[data-picture]") ?? this.element, format);
    const icon = window.Plotly.Icons[format === "png" ? "camera" : "disk"];
    return { name: format, title: `Save as ${format.toUpperCase()}`, icon, click };
  }

  close() {
    this.resizing.disconnect();
    if (this.graph.layout) window.Plotly.purge(this.graph);
  }
}
