// The marks on the picture at one moment: points, sides, lines, wrong points, the current point.

import { pointOf } from "./dom.js";
import { cutByLine, lineOf, regions, straightRegions } from "./regions.js";

/** @typedef {import("./overlay.js").Mark} Mark */
/** @typedef {import("./overlay.js").Axes} Axes */
/** @typedef {Axes & {ink: string, paper: string, zoom: number}} Canvas  `zoom` grows with the type */

export const WRONG = "#e0334c";
export const GOOD = "#139e73";
export const ACCENT = "#9a6bdb";
export const MUTED = "#868c9c";
const DASHES = ["none", "9 5", "2 5"];

export const hasBoundary = (/** @type {number[]} */ values) => values.slice(0, -1).some(Boolean);

/** The weighted sum at which the class flips. @param {Scene} scene */
export const flipsAt = ({ neuron }) => neuron.threshold + neuron.level;

/** @param {Scene} scene @param {Point[][][]} sides  for each class @returns {Mark[]} */
export const shading = (scene, sides) =>
  sides.map((paths, side) => ({ name: "side", paths, fill: scene.classes[side].colour, opacity: 0.13 }));

/** @param {Scene} scene @param {Frame | null} frame @param {number} point @returns {Point} */
export const placeOf = ({ points }, frame, point) => [
  frame?.across?.[point] ?? points.xy[2 * point],
  points.xy[2 * point + 1],
];

/** Test points are hollow. @param {Scene} scene @param {Frame} frame @param {Canvas} canvas @returns {Mark[]} */
export function pointMarks(scene, frame, { paper, zoom }) {
  const { classes, training, size } = scene.points;
  const all = Array.from(classes, (_, point) => point);
  return [false, true].flatMap((test) =>
    scene.classes.map(({ colour, shape }, kind) => ({
      name: test ? "test points" : "points",
      spots: all
        .filter((point) => classes[point] === kind && point >= training === test)
        .map((point) => placeOf(scene, frame, point)),
      shape,
      radius: (zoom * size) / 2,
      ...(test ? { stroke: colour, width: 1.6 } : { fill: colour, stroke: paper, width: 0.6 }),
    })),
  );
}

/** @param {Scene} scene @param {Frame | null} frame @param {number[]} wrong @param {number} zoom @returns {Mark[]} */
export function wrongRings(scene, frame, wrong, zoom) {
  const { size, training } = scene.points;
  const ring = { stroke: WRONG, radius: zoom * (size / 1.6 + 2.5), width: size > 6 ? 1.8 : 1 };
  const places = (/** @type {boolean} */ test) =>
    wrong.filter((point) => point >= training === test).map((point) => placeOf(scene, frame, point));
  return [
    { name: "wrong", spots: places(false), ...ring },
    { name: "wrong test", spots: places(true), ...ring, dash: "2 4" },
  ];
}

/** @param {Scene} scene @param {Moment} moment @param {Canvas} canvas @param {boolean} tells  whether the run's end may be given away
 * @returns {Mark[]} */
export function boundaryMarks(scene, moment, canvas, tells) {
  const { frame, visit } = moment;
  const { ink, zoom } = canvas;
  const size = zoom * scene.points.size;
  const isAlone = frame.values.length === 1;
  const undecided = isAlone && !hasBoundary(frame.values[0]) && frame.tied.length > 0;
  const marks = isAlone ? oneLine(scene, moment, canvas) : severalLines(scene, frame, canvas);
  if (tells) marks.push(...evidenceMarks(scene, moment, canvas));
  marks.push(...wrongRings(scene, frame, frame.wrong, zoom));
  const tied = undecided ? [] : frame.tied.map((point) => placeOf(scene, frame, point));
  marks.push({
    name: "tied",
    spots: tied,
    shape: "diamond",
    radius: 0.8 * size + 4,
    stroke: ink,
    width: 1.2,
  });
  if (visit && !moment.isKept)
    marks.push({ name: "current", spots: [visit.xy], radius: size / 1.6 + 8, stroke: ink, width: 2.5 });
  return undecided ? marks.filter((mark) => mark.name !== "side") : marks;
}

/** @param {Scene} scene @param {Moment} moment @param {Canvas} canvas @returns {Mark[]} */
function oneLine(scene, { frame, visit, kept }, { corners, ink }) {
  const { field, trueLine } = scene;
  const drawn = (/** @type {number[]} */ values) =>
    field ? regions(field, values, flipsAt(scene), corners) : straightRegions([1, 0, 0], corners);
  const now = drawn(frame.values[0]);
  const marks = shading(scene, now.sides);
  if (trueLine)
    marks.push({
      name: "true",
      paths: [cutByLine(corners, trueLine).edge],
      stroke: GOOD,
      width: 2,
      dash: "9 6",
    });
  if (field && kept)
    marks.push({ name: "kept", paths: drawn(kept.values[0]).edge, stroke: GOOD, width: 3.5 });
  if (field && visit?.updated)
    marks.push({ name: "before", paths: drawn(visit.before).edge, stroke: MUTED, width: 2, dash: "4 5" });
  return [...marks, { name: "line", paths: now.edge, stroke: ink, width: 2.4 }];
}

/** Each neuron's line, and the region where its score is the highest. Of equals, the first wins.
 * @param {Scene} scene @param {Frame} frame @param {Canvas} canvas @returns {Mark[]} */
function severalLines(scene, frame, { corners }) {
  const { field, classes } = scene;
  if (!field) return [];
  const lines = frame.values.map((values) => lineOf(field, values, flipsAt(scene)));
  const won = lines.map((own, neuron) =>
    lines.reduce((region, line, other) => {
      const lead = own.map((term, at) => term - line[at]);
      return other < neuron && !lead.some(Boolean) ? [] : cutByLine(region, lead).kept;
    }, corners),
  );
  const edges = lines.map((line, neuron) => ({
    name: "own line",
    paths: [cutByLine(corners, line).edge],
    stroke: classes[neuron].colour,
    width: 2.2,
    dash: DASHES[neuron],
  }));
  return [
    ...shading(
      scene,
      won.map((region) => [region]),
    ),
    ...edges,
  ];
}

/** @param {Scene} scene @param {Moment} moment @param {Canvas} canvas @returns {Mark[]} */
function evidenceMarks({ evidence, field, points, classes, visits }, { step }, { corners, zoom }) {
  // From the side, the marked points are placed by the weights of the run's end.
  if (!evidence || (evidence.across && step < visits)) return [];
  const { values, margin = 0, spot, across, xy } = evidence;
  const spots = Array.from(
    evidence.classes,
    (_, point) => /** @type {Point} */ ([across?.[point] ?? xy[2 * point], xy[2 * point + 1]]),
  );
  /** @type {Mark[]} */
  const marks = [
    { name: "evidence", spots, radius: zoom * (points.size / 1.6 + 6), stroke: ACCENT, width: 3 },
  ];
  if (values && field) {
    const edge = (/** @type {number} */ level) => regions(field, values, level, corners).edge;
    // Wide and pale, so that a boundary in the same place shows through.
    marks.push({ name: "safest", paths: edge(0), stroke: ACCENT, width: 6, opacity: 0.5 });
    marks.push({ name: "margin", paths: [...edge(margin), ...edge(-margin)], stroke: ACCENT, dash: "2 4" });
  }
  if (spot) {
    classes.forEach(({ colour }, side) => {
      const hull = spots.filter((_, point) => evidence.classes[point] === side);
      marks.push({ name: "hull", paths: [[...hull, hull[0]]], stroke: colour, width: 3 });
    });
    marks.push({ name: "spot", spots: [pointOf(spot, 0)], radius: 5, shape: "diamond", fill: ACCENT });
  }
  return marks;
}
