// One visit, worked out line by line. The lines are the rule's own, and come from Python.

import { text } from "./digits.js";
import { fill, html } from "./dom.js";
import { withTerms } from "./terms.js";

/** @param {{label: string, formula?: string}} line @param {string[]} texts */
const row = ({ label, formula }, ...texts) => [
  html("dt", {}, ...withTerms(`${label} `), html("small", {}, formula)),
  html("dd", { "data-line": label.toLowerCase() }, ...texts.map((each) => html("div", {}, each))),
];

/** @param {Equation} equation @param {Printed} shown */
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

/** @param {HTMLElement} element @param {Scene} scene @param {Moment} moment @param {Printed | null} shown */
export function showArithmetic(element, { neuron, working }, moment, shown) {
  const { visit } = moment;
  const listed = (/** @type {(j: number) => string} */ value) =>
    working.weights.map((name, j) => `${name} = ${value(j)}`).join(",  ");
  if (!visit || !shown) {
    const weights = listed((j) => text(moment.frame.values[moment.neuron][j]));
    return fill(element, html("dl", {}, ...row({ label: "Weights" }, weights)));
  }

  const worked = (/** @type {WorkedLine} */ line) => {
    const remark = (visit.values.z === neuron.level && line.tie) || line.remarks?.[+visit.updated];
    return row(line, ...line.equations.map((each) => written(each, shown) + (remark ? `  (${remark})` : "")));
  };
  const source = (/** @type {number} */ j) => {
    if (j >= neuron.columns) return ` (from ${neuron.names[j]})`;
    return neuron.standardised && neuron.columns <= 2 ? ` (${text(visit.xy[j])}, standardised)` : "";
  };
  const inputs = neuron.inputs.map((name, j) => `${name} = ${shown.number(`x${j}`)}${source(j)}`);
  if (neuron.unlisted) inputs.push(`and ${neuron.unlisted} more, which add ${shown.about("rest")} to z`);
  const unchanged = listed((j) => shown.number(`w${j}`));
  fill(
    element,
    html(
      "dl",
      {},
      ...row({ label: "Inputs" }, inputs.map((each) => each.replaceAll(" ", "\u00a0")).join(",  ")),
      ...[working.sum, ...working.rule].flatMap(worked),
      ...(visit.updated ? worked(working.update) : row({ label: "Update" }, working.noUpdate, unchanged)),
    ),
  );
}
