// Says in words what is on the picture just now.

import { MUTED } from "./boundary.js";
import { fill, html, svg } from "./dom.js";
import { outline } from "./overlay.js";
import { withTerms } from "./terms.js";

/** @typedef {import("./overlay.js").Mark} Mark */

/** In the order of the legend: what comes and goes stands last. @type {Record<string, string>} */
const MEANINGS = {
  line: "boundary",
  "own line": "each neuron's line",
  true: "true line",
  weights: "weight vector w",
  current: "current point",
  wrong: "wrong",
  "wrong test": "wrong in test",
  kept: "",
  safest: "safest line",
  margin: "margin",
  evidence: "evidence",
  spot: "inside both classes",
  before: "old boundary",
  added: "update",
  tied: "on the boundary",
};

/** @param {Mark} mark */
function swatch({ name, spots, shape, stroke = "none", fill = "none", dash }) {
  const line = ["weights", "added"].includes(name) ? "M1 7h16m-5-4l5 4l-5 4" : "M0 7h18";
  const d = spots ? `M9 7${outline(shape, 5)}` : line;
  const look = { stroke, fill, "stroke-dasharray": dash && dash !== "none" ? "4 3" : "none" };
  return svg(
    "svg",
    { viewBox: "0 0 18 14", "aria-hidden": "true" },
    svg("path", { d, ...look, "stroke-width": 2 }),
  );
}

/** @param {HTMLElement} element @param {Scene} scene @param {Mark[]} marks */
export function showLegend(element, { classes, points, kept }, marks) {
  const meanings = { ...MEANINGS, kept: `${kept?.name} weights` };
  /** @type {[string, Mark][]} */
  const entries = classes.map(({ name, colour, shape }) => [
    name,
    { name: "", spots: [], shape, fill: colour },
  ]);
  if (points.training < points.classes.length)
    entries.push(["test points", { name: "test", spots: [], stroke: MUTED }]);
  for (const [name, words] of Object.entries(meanings)) {
    const mark = marks.find((one) => one.name === name && (one.spots ?? one.paths?.flat())?.length);
    if (mark)
      entries.push([words + (mark.remark ?? ""), name === "own line" ? { ...mark, stroke: MUTED } : mark]);
  }
  const key = entries.map(([words, mark]) => words + mark.stroke).join();
  if (key === element.dataset.key) return;
  element.dataset.key = key;
  const entry = (/** @type {[string, Mark]} */ [words, mark]) =>
    html("span", {}, swatch(mark), ...(mark.name ? withTerms(words) : [words]));
  fill(element, ...entries.map(entry));
}

/** @param {Scene} scene @param {number[]} wrong */
export function countOfWrong({ points, rows }, wrong) {
  const training = wrong.filter((point) => point < points.training).length;
  const tests = points.classes.length - points.training;
  const kinds = tests ? `training, ${wrong.length - training} of ${tests} test` : "points";
  return `Wrong now${points.training < rows ? ", of those shown" : ""}: ${training} of ${points.training} ${kinds}`;
}
