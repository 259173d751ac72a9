// One visit, worked out line by line. The lines are the rule's own, and come from Python.

import { printable, text } from "./digits.js";
import { fill, html } from "./dom.js";

/** @param {{label: string, formula?: string}} line @param {string[]} texts */
const row = ({ label, formula }, ...texts) => [
  html("dt", {}, `${label} `, html("small", {}, formula)),
  html("dd", { "data-line": label.toLowerCase() }, ...texts.map((each) => html("div", {}, each))),
];

/** @param {Equation} equation @param {ReturnType<typeof printable>} shown */
function written(equation, { number, relation }) {
  const { left, call, terms = [], result } = equation;
  const bracketed = (/** @type {string} */ name) => number(name).replace(/^−.*/, "($&)");
  const products = terms.map(([sign, names], at) => {
    if (at > 0) return `${sign < 0 ? "−" : "+"} ${names.map(bracketed).join(" × ")}`;
    return names.length > 1 ? names.map(bracketed).join(" × ") : number(names[0]);
  });
  const worked = call ? `${call}(${number("z")})` : products.join(" ");
  return `${left ? `${left} = ` : ""}${worked} ${relation(equation)}\u00a0${number(result)}`;
}

/** @param {HTMLElement} element @param {Scene} scene @param {Moment} moment */
export function showArithmetic(element, scene, { step, exact, frame, visit }) {
  const { neuron, working, rows } = scene;
  const { weights } = working;
  const listed = (/** @type {(j: number) => string} */ value) =>
    weights.map((name, j) => `${name} = ${value(j)}`).join(",  ");
  element.style.setProperty("--weights", `${weights.length + (weights.length > 3 ? 2 : 0)}`);
  const epoch = Math.ceil(step / rows).toLocaleString("en");
  if (!visit) {
    const title = exact ? "Before training" : `Around epoch ${epoch}`;
    const hint = exact ? "Press Play to train from here, or step forward one point." : "";
    const now = row(
      { label: "Weights" },
      listed((j) => text(frame.values[j])),
    );
    return fill(element, html("h2", {}, title), html("dl", {}, ...now), html("p", {}, hint));
  }

  const shown = printable(visit, working);
  const worked = (/** @type {WorkedLine} */ line) => {
    const remark = (visit.values.z === neuron.level && line.tie) || line.remarks?.[+visit.updated];
    return row(line, ...line.equations.map((each) => written(each, shown) + (remark ? `  (${remark})` : "")));
  };
  const place = neuron.columns.map((_, j) => text(visit.xy[j])).join(", ");
  const source = (/** @type {number} */ j) => neuron.madeFrom[j] && ` (from ${neuron.madeFrom[j]})`;
  const inputs = neuron.inputs
    .map((name, j) => `${name} = ${shown.number(`x${j}`)}${source(j)}`.replaceAll(" ", "\u00a0"))
    .join(",  ");
  const title = `Epoch ${epoch}, point ${((step - 1) % rows) + 1} of ${rows}`;
  const wanted = `(${place}) is class ${scene.classes[visit.positive]}, so the target is ${shown.number("target")}`;
  const unchanged = listed((j) => shown.number(`w${j}`));
  fill(
    element,
    html("h2", {}, title, html("span", {}, wanted)),
    html(
      "dl",
      {},
      ...row({ label: "Inputs", formula: neuron.standardised ? "standardised" : "" }, inputs),
      ...[working.sum, ...working.rule].flatMap(worked),
      ...(visit.updated ? worked(working.update) : row({ label: "Update" }, working.noUpdate, unchanged)),
    ),
  );
}
