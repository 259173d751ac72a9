// The weight vector as an arrow, and an update as what it is: the old arrow plus the scaled point.

import { ACCENT, MUTED } from "./boundary.js";
import { clamp } from "./dom.js";

/** @typedef {import("./overlay.js").Mark} Mark */
/** @typedef {import("./boundary.js").Canvas} Canvas */

const SHORTEST_NAMED = 22; // pixels

/** 1 if the arrows fit and can be seen, and else the round factor that makes them so.
 * @param {number} share  how far the longest reaches on the way to the picture's edge */
function enlargement(share) {
  if (!(share > 1e-200) || (share >= 0.2 && share <= 1)) return 1;
  const power = Math.floor(Math.log10(0.8 / share));
  return [5, 2, 1].map((first) => +`${first}e${power}`).find((times) => times * share <= 0.8) ?? 1;
}

/** @param {Scene} scene @param {Moment} moment @param {Canvas} canvas @param {string} amount  as printed
 * @returns {Mark[]} */
export function arrowMarks(
  { arrows, neuron: { standardised } },
  { frame, visit, neuron, isKept },
  canvas,
  amount,
) {
  if (!arrows) return [];
  const { toPixels, toUnits, ink, zoom } = canvas;
  const { start, unit, atOrigin } = arrows;
  /** With one input there is no second weight, and the unit up is 0. @param {number[]} weights */
  const reach = (weights) => [0, 1].map((axis) => weights[axis] * unit[axis]);
  const shares = [frame.values[neuron], ...(visit && !isKept ? [visit.before] : [])].flatMap((weights) =>
    reach(weights).map((length, axis) => length / (canvas.corners[length < 0 ? 0 : 2][axis] - start[axis])),
  );
  const times = enlargement(Math.max(...shares));
  /** @param {number[]} weights */
  const tip = (weights) =>
    toPixels([start[0] + times * reach(weights)[0], start[1] + times * reach(weights)[1]]);
  const [origin, now] = [tip([0, 0]), tip(frame.values[neuron])];

  /** @param {string} name @param {Point} from @param {Point} to @param {string} stroke @returns {Mark} */
  function arrow(name, from, to, stroke) {
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    const head = Math.min(0.6, (10 * zoom) / length);
    const [dx, dy] = [head * (to[0] - from[0]), head * (to[1] - from[1])];
    /** @param {number} side @returns {Point} */
    const barb = (side) => [to[0] - dx - side * dy, to[1] - dy + side * dx];
    const strokes = [
      [from, to],
      [barb(0.5), to, barb(-0.5)],
    ];
    return { name, paths: length ? strokes.map((line) => line.map(toUnits)) : [], stroke, width: 2.6 };
  }

  /** Beside an arrow, on the side away from the triangle's third corner.
   * @param {string} text @param {Point} from @param {Point} to @param {Point} third @returns {Mark[]} */
  function label(text, from, to, third) {
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    if (length < SHORTEST_NAMED * zoom) return [];
    const [nx, ny] = [(from[1] - to[1]) / length, (to[0] - from[0]) / length];
    const side = nx * (third[0] - from[0]) + ny * (third[1] - from[1]) > 0 ? -1 : 1;
    const [halfWidth, halfHeight] = [3.4 * zoom * text.length, 11 * zoom];
    const away = side * (halfHeight + halfWidth * Math.abs(nx));
    // A label that the edge cuts could lose its minus sign.
    const [[left, bottom], , [right, top]] = canvas.corners.map(toPixels);
    const spot = toUnits([
      clamp((from[0] + to[0]) / 2 + away * nx, left + halfWidth, right - halfWidth),
      clamp((from[1] + to[1]) / 2 + away * ny, top + halfHeight, bottom - halfHeight),
    ]);
    return [{ name: "label", text, spots: [spot], fill: ink }];
  }

  const weights = {
    ...arrow("weights", origin, now, ink),
    remark: (standardised ? " from the mean" : "") + (times === 1 ? "" : `, drawn × ${times}`),
  };
  if (!visit?.updated || isKept) return [weights];
  const old = tip(visit.before);
  const ray = [toUnits(origin), visit.xy];
  const isVisible = Math.hypot(now[0] - old[0], now[1] - old[1]) >= SHORTEST_NAMED * zoom;
  const labels = [
    ...label("old w", origin, old, now),
    ...label(`${amount} × point`, old, now, origin),
    ...label("new w", origin, now, old),
  ];
  return [
    { name: "ray", paths: atOrigin ? [ray] : [], stroke: ACCENT, dash: "2 5" },
    arrow("old weights", origin, old, MUTED),
    weights,
    arrow("added", old, now, ACCENT),
    ...(isVisible ? labels : []),
  ];
}
