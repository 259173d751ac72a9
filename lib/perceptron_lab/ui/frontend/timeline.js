// Looks up moments in the record that Python sent. A step is a count of visits made.

import { pointOf, rowOf } from "./dom.js";

export class Timeline {
  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.width = scene.neuron.inputs.length + 1;
    this.first = scene.stretch.first;
    this.last = this.first + scene.stretch.updated.length;
    /** The frame in force after each step of the stretch. */
    this.frameAt = [0];
    for (const updated of scene.stretch.updated)
      this.frameAt.push(this.frameAt[this.frameAt.length - 1] + updated);
  }

  /** Whether the stretch holds the visit that led to a step, or begins at the start. @param {number} step */
  has(step) {
    return step === 0 ? this.first === 0 : this.first < step && step <= this.last;
  }

  /** @param {number} step @returns {Moment} */
  moment(step) {
    const { stretch, overview } = this.scene;
    if (step > 0 && this.has(step)) {
      const frame = this.frame(stretch.frames, this.frameAt[step - this.first]);
      return { step, exact: true, frame, visit: this.visit(step) };
    }
    const nearest = Array.from(overview.steps).findLastIndex((recorded) => recorded <= step);
    return { step, exact: step === 0, frame: this.frame(overview, nearest), visit: null };
  }

  /** The visit that led to a step of the stretch. @param {number} step @returns {Visit} */
  visit(step) {
    const { slots, visited, updated, numbers, frames } = this.scene.stretch;
    const index = step - this.first - 1;
    const slot = slots[index];
    const inputs = [...rowOf(visited.inputs, slot, this.width - 1), 1];
    const [before, after] = [index, index + 1].map((at) =>
      rowOf(frames.values, this.frameAt[at], this.width),
    );
    const values = Object.fromEntries(Object.entries(numbers).map(([name, all]) => [name, all[index]]));
    inputs.forEach((input, j) => {
      Object.assign(values, { [`x${j}`]: input, [`w${j}`]: before[j], [`new${j}`]: after[j] });
    });
    return {
      row: visited.rows[slot],
      xy: pointOf(visited.xy, slot),
      positive: visited.positive[slot],
      updated: updated[index] > 0,
      before,
      values,
    };
  }

  /** @param {Frames} frames @param {number} index @returns {Frame} */
  frame(frames, index) {
    const bytes = Math.ceil(this.scene.points.positive.length / 8);
    const marked = (/** @type {Uint8Array} */ bits) => {
      /** @type {number[]} */
      const points = [];
      bits.subarray(index * bytes, (index + 1) * bytes).forEach((byte, place) => {
        for (let bit = 0; byte && bit < 8; bit++) if (byte & (128 >> bit)) points.push(8 * place + bit);
      });
      return points;
    };
    return {
      values: rowOf(frames.values, index, this.width),
      wrong: marked(frames.wrong),
      tied: marked(frames.tied),
    };
  }

  /** The next step, that way, that was an update or is an end of the run.
   * If the stretch ends first, `found` is false and `step` is where to look on from.
   * @param {number} from @param {1 | -1} way */
  nextUpdate(from, way) {
    for (let step = from + way; ; step += way) {
      if (step <= 0) return { step: 0, found: true };
      if (step > this.scene.visits) return { step: this.scene.visits, found: true };
      if (!this.has(step)) return { step: step - way, found: false };
      if (this.scene.stretch.updated[step - this.first - 1]) return { step, found: true };
    }
  }

  /** The epoch that a step is in, from 1; 0 for the start. @param {number} step */
  epochOf(step) {
    return Math.ceil(step / this.scene.rows);
  }

  /** The weights at each recorded moment up to a step. @param {number} step */
  path(step) {
    const { overview, stretch } = this.scene;
    const inStretch = step > 0 && this.has(step);
    const early = Array.from(overview.steps).filter(
      (recorded) => recorded <= (inStretch ? this.first : step),
    );
    const frames = inStretch ? this.frameAt[step - this.first] + 1 : 0;
    return [
      ...early.map((_, index) => rowOf(overview.values, index, this.width)),
      ...Array.from({ length: frames }, (_, index) => rowOf(stretch.frames.values, index, this.width)),
    ];
  }
}
