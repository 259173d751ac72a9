// The path of the first two weights, and the region of those that get every point right.

import { flipsAt, GOOD } from "./boundary.js";
import { fill, html, pointOf } from "./dom.js";
import { MarkedPlot } from "./overlay.js";
import { cutByLine } from "./regions.js";

/** @typedef {import("./timeline.js").Timeline} Timeline */

/** @param {() => void} onOpen @param {() => void} redraw */
export function createWeightSpace(onOpen, redraw) {
  const plot = new MarkedPlot();
  const caption = html("p");
  const picture = html("div", { "data-picture": "" }, plot.element, caption);
  const element = html("details", { class: "lab-weights" }, html("summary", {}, "Weight space"), picture);
  plot.element.ariaLabel = "The path of the weights during training";
  plot.onMove = redraw;
  element.ontoggle = onOpen;

  return {
    plot,
    element,

    /** @param {Timeline} timeline */
    async draw({ scene, width }) {
      if (!element.open) return;
      const values = [...scene.overview.values, ...scene.stretch.frames.values];
      /** @param {number} column @returns {Point} */
      const range = (column) => {
        const seen = values.filter((_, at) => at % width === column);
        const [low, high] = [Math.min(0, ...seen), Math.max(0, ...seen)];
        const pad = 0.3 * (high - low) || 1;
        return [low - pad, high + pad];
      };
      const [xaxis, yaxis] = ["w₁", width > 2 ? "w₂" : "b"].map((text) => ({
        title: { text },
        fixedrange: true,
      }));
      plot.plan({ layout: { xaxis, yaxis }, box: [range(0), range(1)], aspect: null });
      await plot.drawAxes();
    },

    /** @param {Timeline} timeline @param {Moment} moment */
    show(timeline, { step, frame, neuron }) {
      const view = plot.view;
      if (!element.open || !view) return;
      const { points, rows } = timeline.scene;
      const now = frame.values[neuron];
      const complete = points.inputs && points.training === rows && timeline.neurons === 1;
      let region = complete ? view.corners : [];
      for (let point = 0; points.inputs && region.length && point < rows; point++) {
        const side = points.classes[point] ? 1 : -1;
        const [x1, x2] = pointOf(points.inputs, point);
        region = cutByLine(region, [side * x1, side * x2, side * (now[2] - flipsAt(timeline.scene))]).kept;
      }
      // A point at the origin that is wrong stays so, whatever w₁ and w₂ are.
      const stuck = (/** @type {number} */ point) =>
        point < rows && !pointOf(points.inputs ?? [], point).some(Boolean);
      if (frame.wrong.some(stuck) || !hasArea(region.map(view.toPixels))) region = [];

      const path = timeline.path(step, neuron).map((values) => pointOf(values, 0));
      plot.mark([
        { name: "solutions", paths: [region], fill: GOOD, stroke: GOOD, width: 3, opacity: 0.4 },
        { name: "path", paths: [path], stroke: plot.ink, opacity: 0.6 },
        { name: "start", spots: path.slice(0, 1), radius: 4, stroke: plot.ink },
        { name: "now", spots: [pointOf(now, 0)], radius: 5, fill: plot.ink },
      ]);
      const solutions = region.length
        ? "With the bias as it is now, weights inside the green region get every training point right."
        : "With the bias as it is now, no region in view gets every training point right.";
      fill(caption, "Each update moves the dot. ", complete && solutions);
    },
  };
}

/** @param {Point[]} polygon */
function hasArea(polygon) {
  const twice = polygon.reduce((sum, [x, y], at) => {
    const [nextX, nextY] = polygon[(at + 1) % polygon.length];
    return sum + x * nextY - y * nextX;
  }, 0);
  return Math.abs(twice) > 1e-6;
}
