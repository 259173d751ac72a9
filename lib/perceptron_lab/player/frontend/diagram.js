// The neuron as a diagram, with its values on the wires.

import { text } from "./digits.js";
import { fill, svg } from "./dom.js";
import { meaningOf } from "./terms.js";

const WIDTH = 480;
const WIRES = "A thicker wire is a larger weight. A dashed one is negative.";

/** @param {Scene} scene @param {Moment} moment @param {Printed | null} printed @returns {Wiring} */
export function wiringOf({ neuron, working }, { visit, frame, neuron: shown }, printed) {
  const weights = visit?.before ?? frame.values[shown];
  const number = printed?.number; // the same digits as in the arithmetic
  /** @type {Wiring["inputs"]} */
  const inputs = working.weights.map((name, j) => {
    const [isBias, after] = [j === neuron.inputs.length, visit?.updated ? ` → ${number?.(`new${j}`)}` : ""];
    return {
      name: isBias ? "always" : [neuron.inputs[j], neuron.names[j]].filter(Boolean).join(": "),
      value: isBias ? "1" : (number?.(`x${j}`) ?? ""),
      weight: `${name} = ${number?.(`w${j}`) ?? text(weights[j])}`,
      after,
      strength: weights[j],
    };
  });
  if (neuron.unlisted) {
    const weight = number ? `add ${number("rest")}` : "";
    inputs.splice(neuron.inputs.length, 0, {
      name: `${neuron.unlisted} more`,
      value: "",
      weight,
      strength: 0,
    });
  }
  return {
    inputs,
    z: number?.("z") ?? "",
    activation: neuron.activation,
    output: number?.("output") ?? "",
    target: number?.("target"),
    threshold: neuron.threshold ? text(neuron.threshold) : "",
  };
}

/** @param {HTMLElement} element @param {Wiring} wiring */
export function showDiagram(element, { inputs, z, activation, output, target, threshold }) {
  const isTight = inputs.length > 3; // then each input has one line, not two
  const row = isTight ? 28 : 48;
  const height = Math.max(inputs.length * row, 96) + 4;
  const middle = height / 2 + 2;
  const strongest = Math.max(...inputs.map((input) => Math.abs(input.strength))) || 1;
  /** `room` is in letters. @param {number} x @param {number} y @param {string} words */
  const label = (x, y, words, kind = "", room = 10, after = "") => {
    const squeeze = room / (words + after).length;
    const style = squeeze < 1 ? `--squeeze: ${squeeze}` : "";
    return svg("text", { x, y, class: kind, style }, words, svg("tspan", {}, after));
  };
  const brief = (/** @type {string} */ name, /** @type {number} */ most) =>
    name.length > most ? `${name.slice(0, most - 1)}…` : name;
  /** @param {number} x @param {number} y @param {number} width @param {string} above @param {string} value */
  const node = (x, y, width, above, value) => [
    svg("rect", { x: x - width / 2, y: y - 21, width, height: 42, rx: 10 }),
    label(x, y - 5, brief(above, 24), "lab-small", width / 6.2),
    label(x, y + 14, value, "lab-value", width / 9),
  ];
  /** @param {number} y @param {string} name @param {string} value */
  const slimNode = (y, name, value) => [
    svg("rect", { x: 1, y: y - 12, width: 134, height: 24, rx: 8 }),
    label(68, y + 4, `${brief(name, 13)}${value && " = "}${value}`, "lab-small", 20),
  ];
  const rows = inputs.map((input, j) => ({ ...input, y: middle + (j - (inputs.length - 1) / 2) * row }));
  const left = isTight ? 135 : 113;
  const wires = rows.map(({ y, strength }) =>
    svg("path", {
      d: `M${left} ${y}H255C277 ${y} 270 ${middle} 290 ${middle}`,
      "stroke-width": 1 + (3.5 * Math.abs(strength)) / strongest,
      "stroke-dasharray": strength < 0 ? "7 4" : "none",
    }),
  );
  /** @param {string} term @param {(Node | string | undefined)[]} parts */
  const explained = (term, ...parts) => svg("g", meaningOf(term), ...parts);
  const words = `Neuron: ${inputs.map((input) => input.weight).join(", ")}. Sum ${z || "not yet taken"}, output ${output || "none yet"}.`;
  const drawing = {
    viewBox: `0 0 ${WIDTH} ${height}`,
    class: "lab-neuron",
    role: "img",
    "aria-label": words,
  };
  fill(
    element,
    svg(
      "svg",
      drawing,
      svg("g", { "data-meaning": WIRES }, ...wires),
      svg("path", { d: `M360 ${middle}H412m-7 -4l7 4l-7 4`, "stroke-width": 2 }),
      ...rows.flatMap(({ y, name, value, weight, after }) => [
        explained(
          name === "always" ? "bias" : "input",
          ...(isTight ? slimNode(y, name, value) : node(57, y, 112, name, value)),
        ),
        explained(
          name === "always" ? "bias" : "weight",
          label((left + 266) / 2, y - 7, weight, "", (266 - left) / 6.4, after),
        ),
      ]),
      explained("weighted sum", ...node(325, middle, 70, "sum z", z)),
      threshold && label(325, middle + 37, `minus θ = ${threshold}`, "lab-small", 16),
      explained(`${activation} activation`, label(385, middle - 9, activation, "", 8)),
      explained("output", ...node(446, middle, 66, "output", output)),
      target && explained("target", label(446, middle + 37, `target ${target}`, "lab-small")),
    ),
  );
}
