// One sentence on what just happened. Python wrote it; this fills in the point and the numbers.

import { text } from "./digits.js";
import { fill } from "./dom.js";
import { withTerms } from "./terms.js";

/** @param {Scene} scene @param {Visit} visit */
export function pointInWords({ neuron }, visit) {
  if (neuron.columns > 2) return `training point ${(visit.row + 1).toLocaleString("en")}`;
  return `the point (${visit.xy.slice(0, neuron.columns).map(text).join(", ")})`;
}

/** @param {Scene} scene @param {Moment} moment @param {Printed | null} printed */
function sentence(scene, { step, exact, visit, neuron }, printed) {
  if (!visit || !printed)
    return exact ? "Training has not begun. These are the starting weights. Press Play." : "";
  const answers = scene.neuron.answers[neuron];
  /** @type {Record<string, string>} */
  const words = {
    point: pointInWords(scene, visit),
    truth: `“${answers[visit.positive]}”`,
    other: `“${answers[1 - visit.positive]}”`,
  };
  const told = scene.sentences[visit.story].replace(
    /\{(\w+)\}/g,
    (_, name) => words[name] ?? printed.about(name),
  );
  return step < scene.visits ? told : `${told} The run ends here.`;
}

/** @param {HTMLElement} element @param {Scene} scene @param {Moment} moment @param {Printed | null} printed */
export function showStory(element, scene, moment, printed) {
  fill(element, ...withTerms(sentence(scene, moment, printed)));
}
