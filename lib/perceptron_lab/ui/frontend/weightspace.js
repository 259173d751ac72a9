// The path of the first two weights, and the region of those that get every point right.

import { flipsAt, GOOD } from "./boundary.js";
import { fill, html, pointOf } from "./dom.js";
import { MarkedPlot } from "./overlay.js";
import { cutByLine } from "./regions.js";

/** @typedef {import("./timeline.js").Timeline} Timeline */

export function createWeightSpace() {
  const plot = new MarkedPlot();
  const caption = html("p");
  plot.element.ariaLabel = "The path of the weights during training";

  return {
    plot,
    element: html(
      "section",
      { class: "lab-weights", "data-picture": "" },
      html("h2", {}, "Weight space"),
      plot.element,
      caption,
    ),

    /** @param {Timeline} timeline */
    draw({ scene, width }) {
      const values = [...scene.overview.values, ...scene.stretch.frames.values];
      const axis = (/** @type {number} */ column) => {
        const seen = values.filter((_, at) => at % width === column);
        const [low, high] = [Math.min(0, ...seen), Math.max(0, ...seen)];
        const pad = 0.3 * (high - low) || 1;
        const title = column === width - 1 ? "b" : `w${"₁₂"[column]}`;
        return { title: { text: title }, range: [low - pad, high + pad], fixedrange: true };
      };
      const layout = { xaxis: axis(0), yaxis: axis(1), margin: { t: 6 } };
      return plot.draw({ data: [], layout }, {}, scene.runId + scene.stretch.first);
    },

    /** @param {Timeline} timeline @param {Moment} moment */
    show(timeline, { step, frame }) {
      const view = plot.view;
      if (!view) return;
      const { points, rows } = timeline.scene;
      const complete = points.inputs && points.training === rows;
      let region = complete ? view.corners : [];
      for (let point = 0; points.inputs && region.length && point < rows; point++) {
        const side = points.positive[point] ? 1 : -1;
        const [x1, x2] = pointOf(points.inputs, point);
        region = cutByLine(region, [
          side * x1,
          side * x2,
          side * (frame.values[2] - flipsAt(timeline.scene)),
        ]).kept;
      }
      // A point at the origin that is wrong stays so, whatever w₁ and w₂ are.
      const stuck = (/** @type {number} */ point) =>
        point < rows && !pointOf(points.inputs ?? [], point).some(Boolean);
      if (frame.wrong.some(stuck) || !hasArea(region.map(view.toPixels))) region = [];

      const path = timeline.path(step).map((values) => pointOf(values, 0));
      plot.mark([
        { name: "solutions", paths: [region], fill: GOOD, stroke: GOOD, width: 3, opacity: 0.4 },
        { name: "path", paths: [path], stroke: plot.ink, opacity: 0.6 },
        { name: "start", spots: path.slice(0, 1), radius: 4, stroke: plot.ink },
        { name: "now", spots: [pointOf(frame.values, 0)], radius: 5, fill: plot.ink },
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
