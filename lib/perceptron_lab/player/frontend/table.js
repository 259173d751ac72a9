// The visits around the current one, as a textbook would print them.

import { printable } from "./digits.js";
import { fill, html } from "./dom.js";

/** @typedef {import("./timeline.js").Timeline} Timeline */

const PAGE = 32;

/** @param {(step: number) => void} go @param {() => void} redraw */
export function createTable(go, redraw) {
  const onlyUpdates = html("input", { type: "checkbox" });
  const table = html("table");
  const element = html(
    "details",
    { class: "lab-table" },
    html("summary", {}, "Table of updates"),
    html("label", {}, onlyUpdates, "Only the points that caused an update"),
    html("div", { tabindex: 0, role: "region", "aria-label": "Table of updates" }, table),
    html("p", {}, `The ${PAGE} rows around the current point. Each gives the weights after its point.`),
  );
  element.ontoggle = onlyUpdates.onchange = redraw;

  /** @param {Timeline} timeline @param {Moment} moment */
  function show(timeline, { step: current, neuron: followed }) {
    if (!element.open) return;
    const { neuron, working, stretch } = timeline.scene;
    // While the run is swept or a stretch is on its way, the rows at hand are from another part.
    const all = timeline.has(current) ? Array.from(stretch.slots, (_, at) => timeline.first + at + 1) : [];
    const steps = all.filter((_, at) => {
      const own = at * timeline.neurons + followed;
      return onlyUpdates.checked
        ? stretch.updated[own]
        : stretch.cases[own] < timeline.scene.sentences.length - 1;
    });
    const page = Math.floor(
      Math.max(
        0,
        steps.findLastIndex((step) => step <= current),
      ) / PAGE,
    );
    const labels = ["Target", "z", ...working.rule.map((line) => line.label)];
    const heads = ["Epoch", "Row", ...neuron.inputs, ...labels, ...working.weights];
    const names = [
      ...neuron.inputs.map((_, j) => `x${j}`),
      ...labels.map((label) => label.toLowerCase()),
      ...working.weights.map((_, j) => `new${j}`),
    ];
    const rows = steps.slice(page * PAGE, (page + 1) * PAGE).map((step) => {
      const visit = timeline.visit(step, followed);
      const numbers = names.map(printable(visit, working).number);
      const cells = [`${timeline.epochOf(step)}`, `${visit.row + 1}`, ...numbers];
      const look = { class: visit.updated ? "lab-updated" : "", "aria-current": `${step === current}` };
      const row = html("tr", look, ...cells.map((cell) => html("td", {}, cell)));
      row.onclick = () => go(step);
      return row;
    });
    const head = html("tr", {}, ...heads.map((name) => html("th", { scope: "col" }, name)));
    fill(table, html("thead", {}, head), html("tbody", {}, ...rows));
  }
  return { element, show };
}
