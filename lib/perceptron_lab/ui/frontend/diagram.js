// The neuron as a diagram, with its values on the wires.

import { printable, text } from "./digits.js";
import { fill, svg } from "./dom.js";

const WIDTH = 460;
const ROW = 58;

/** @param {HTMLElement} root @returns {View<Wiring>} */
export function create(root) {
  return { show: (wiring) => showDiagram(root, wiring) };
}

/** @param {Scene} scene @param {Moment} moment @returns {Wiring} */
export function wiringOf({ neuron, working }, { visit, frame }) {
  const weights = visit?.before ?? frame.values;
  const number = visit && printable(visit, working).number; // the same digits as in the arithmetic
  const inputs = working.weights.map((name, j) => ({
    name: neuron.inputs[j] ?? "always",
    value: number?.(`x${j}`) ?? (neuron.inputs[j] ? "" : "1"),
    weight: `${name} = ${number?.(`w${j}`) ?? text(weights[j])}`,
    strength: weights[j],
  }));
  return {
    inputs,
    z: number?.("z") ?? "",
    activation: neuron.activation,
    output: number?.("output") ?? "",
    threshold: neuron.threshold ? text(neuron.threshold) : "",
  };
}

/** @param {HTMLElement} element @param {Wiring} wiring */
export function showDiagram(element, { inputs, z, activation, output, threshold }) {
  const height = Math.max(2, inputs.length) * ROW;
  const middle = height / 2;
  const strongest = Math.max(...inputs.map((input) => Math.abs(input.strength))) || 1;
  /** @param {number} x @param {number} y @param {string} words */
  const label = (x, y, words, kind = "") => {
    const room = kind === "lab-value" ? 8 : 15; // letters
    const style = words.length > room ? `font-size: ${(14 * room) / words.length}px` : "";
    return svg("text", { x, y, class: kind, style }, words);
  };
  /** @param {number} x @param {number} y @param {number} width @param {string} above @param {string} value */
  const node = (x, y, width, above, value) => [
    svg("rect", { x: x - width / 2, y: y - 22, width, height: 44, rx: 12 }),
    label(x, y - 6, above, "lab-small"),
    label(x, y + 13, value, "lab-value"),
  ];
  const rows = inputs.map((input, j) => ({ ...input, y: middle + (j - (inputs.length - 1) / 2) * ROW }));
  const wires = rows.map(({ y, strength }) =>
    svg("path", {
      d: `M72 ${y}H165C195 ${y} 190 ${middle} 222 ${middle}`,
      "stroke-width": 1 + (4 * Math.abs(strength)) / strongest,
      "stroke-dasharray": strength < 0 ? "7 4" : "none",
    }),
  );
  const words = `Neuron: ${inputs.map((input) => input.weight).join(", ")}. Sum ${z || "not yet taken"}, output ${output || "none yet"}.`;
  fill(
    element,
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${height}`, class: "lab-neuron", role: "img", "aria-label": words },
      ...wires,
      svg("path", { d: `M296 ${middle}H384m-8 -5l8 5l-8 5`, "stroke-width": 2 }),
      ...rows.flatMap(({ y, name, value, weight }) => [
        ...node(38, y, 72, name, value),
        label(124, y - 9, weight),
      ]),
      ...node(259, middle, 76, "sum z", z),
      threshold && label(259, middle + 38, `less θ = ${threshold}`, "lab-small"),
      label(339, middle - 10, activation),
      ...node(421, middle, 74, "output", output),
    ),
  );
}
