// The marks on the picture at one moment: sides, lines, wrong points, the current point.

import { pointOf } from "./dom.js";
import { cutByLine, isCurved, lineOf, regions } from "./regions.js";

/** @typedef {import("./overlay.js").Mark} Mark */
/** @typedef {NonNullable<import("./overlay.js").MarkedPlot["view"]>} Axes */

export const WRONG = "#e0334c";
export const GOOD = "#139e73";
export const ACCENT = "#9a6bdb";
const MUTED = "#868c9c";

export const hasBoundary = (/** @type {number[]} */ values) => values.slice(0, -1).some(Boolean);

/** The weighted sum at which the class flips. @param {Scene} scene */
export const flipsAt = ({ neuron }) => neuron.threshold + neuron.level;

/** @param {Scene} scene @param {[Point[][], Point[][]]} sides @returns {Mark[]} */
export const shading = (scene, sides) =>
  sides.map((paths, side) => ({ name: "side", paths, fill: scene.colours[side], opacity: 0.13 }));

/** @param {Scene} scene @param {number[]} wrong @returns {Mark[]} */
export function wrongRings({ points }, wrong) {
  const ring = { stroke: WRONG, radius: points.size / 2 + 3.5, width: points.size > 6 ? 1.8 : 1 };
  const places = (/** @type {boolean} */ training) =>
    wrong.filter((point) => point < points.training === training).map((point) => pointOf(points.xy, point));
  return [
    { name: "wrong", spots: places(true), ...ring },
    { name: "wrong test", spots: places(false), ...ring, dash: "2 4" },
  ];
}

/** @param {Scene} scene @param {Moment} moment @param {Axes} axes @param {string} ink @returns {Mark[]} */
export function boundaryMarks(scene, { frame, visit, step }, axes, ink) {
  const { field, points, trueLine, kept } = scene;
  const drawn = (/** @type {ArrayLike<number>} */ values) =>
    regions(field, values, flipsAt(scene), axes.corners);
  const now = drawn(frame.values);
  const undecided = !hasBoundary(frame.values) && frame.tied.length > 0;
  const marks = undecided ? [] : shading(scene, now.sides);

  if (trueLine)
    marks.push({
      name: "true",
      paths: [cutByLine(axes.corners, trueLine).edge],
      stroke: GOOD,
      width: 2,
      dash: "9 6",
    });
  marks.push(...evidenceMarks(scene, axes));
  if (kept && step === scene.visits)
    marks.push({ name: "kept", paths: drawn(kept.values).edge, stroke: GOOD, width: 3.5 });
  if (visit?.updated)
    marks.push({ name: "before", paths: drawn(visit.before).edge, stroke: MUTED, width: 2, dash: "4 5" });
  marks.push({ name: "line", paths: now.edge, stroke: ink, width: 2.2 });
  if (scene.toScale && !isCurved(field) && now.edge[0].length === 2) {
    const paths = arrow(now.edge[0], lineOf(field, frame.values, 0), arrowLength(scene, frame.values), axes);
    marks.push({ name: "weights", paths, stroke: ink, width: 1.8 });
  }

  marks.push(...wrongRings(scene, frame.wrong));
  const tied = frame.tied.map((point) => pointOf(points.xy, point));
  if (!undecided)
    marks.push({
      name: "tied",
      spots: tied,
      diamond: true,
      radius: points.size + 4,
      stroke: ink,
      width: 1.2,
    });
  if (visit)
    marks.push({ name: "current", spots: [visit.xy], radius: points.size / 2 + 9, stroke: ink, width: 2.5 });
  return marks;
}

/** Longer for larger weights, beside the largest in the run. @param {Scene} scene @param {number[]} values */
function arrowLength({ overview }, values) {
  let largest = Math.hypot(values[0], values[1]);
  for (let at = 0; at < overview.values.length; at += 3) {
    largest = Math.max(largest, Math.hypot(overview.values[at], overview.values[at + 1]));
  }
  return 30 + (45 * Math.hypot(values[0], values[1])) / largest;
}

/** From the middle of the line, towards the side that fires.
 * @param {Point[]} ends @param {number[]} line @param {number} length @param {Axes} axes */
function arrow([[x0, y0], [x1, y1]], [a, b], length, axes) {
  const [x, y] = axes.toPixels([(x0 + x1) / 2, (y0 + y1) / 2]);
  const [dx, dy] = [a / Math.hypot(a, b), -b / Math.hypot(a, b)];
  /** @param {number} along @param {number} aside */
  const at = (along, aside) => axes.toUnits([x + along * dx - aside * dy, y + along * dy + aside * dx]);
  return [
    [at(0, 0), at(length, 0)],
    [at(length - 8, 5), at(length, 0), at(length - 8, -5)],
    [at(8, 0), at(8, 8), at(0, 8)], // the sign for a right angle
  ];
}

/** @param {Scene} scene @param {Axes} axes @returns {Mark[]} */
function evidenceMarks({ evidence, field, points, colours }, axes) {
  if (!evidence) return [];
  const { values, margin = 0, spot } = evidence;
  const spots = Array.from(evidence.positive, (_, point) => pointOf(evidence.xy, point));
  /** @type {Mark[]} */
  const marks = [{ name: "evidence", spots, radius: points.size / 2 + 7, stroke: ACCENT, width: 3 }];
  if (values) {
    const edge = (/** @type {number} */ level) => regions(field, values, level, axes.corners).edge;
    marks.push({ name: "safest", paths: edge(0), stroke: ACCENT, width: 2 });
    marks.push({ name: "margin", paths: [...edge(margin), ...edge(-margin)], stroke: ACCENT, dash: "2 4" });
  }
  if (spot) {
    colours.forEach((stroke, side) => {
      const hull = spots.filter((_, point) => evidence.positive[point] === side);
      marks.push({ name: "hull", paths: [[...hull, hull[0]]], stroke, width: 3 });
    });
    marks.push({ name: "spot", spots: [pointOf(spot, 0)], radius: 6, diamond: true, fill: ACCENT });
  }
  return marks;
}
