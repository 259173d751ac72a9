// Looks up moments in the record that Python sent. A step is a count of visits made.

import { pointOf, rowOf } from "./dom.js";

export class Timeline {
  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.width = scene.neuron.inputs.length + 1;
    this.neurons = scene.neuron.answers.length;
    this.first = scene.stretch.first;
    this.last = this.first + scene.stretch.slots.length;
    /** The frame in force after each step of the stretch. */
    this.frameAt = [0];
    for (let step = this.first + 1; step <= this.last; step++)
      this.frameAt.push(this.frameAt[step - this.first - 1] + +(this.updater(step) >= 0));
  }

  /** Whether the stretch holds the visit that led to a step, or begins at the start. @param {number} step */
  has(step) {
    return step === 0 ? this.first === 0 : this.first < step && step <= this.last;
  }

  /** The first neuron that the visit before a step of the stretch changed, or −1. @param {number} step */
  updater(step) {
    return rowOf(this.scene.stretch.updated, step - this.first - 1, this.neurons).indexOf(1);
  }

  /** @param {number} step @param {number | null} followed  with none, the neuron that learns
   * @returns {Moment} */
  moment(step, followed) {
    const { stretch, overview, visits, field } = this.scene;
    const isInside = step > 0 && this.has(step);
    const neuron = followed ?? (isInside ? this.liveliest(step) : 0);
    const nearest = Array.from(overview.steps).findLastIndex((recorded) => recorded <= step);
    const frame = isInside
      ? this.frame(stretch.frames, this.frameAt[step - this.first])
      : this.frame(overview, nearest);
    const kept = this.scene.kept && step === visits ? this.frame(this.scene.kept, 0) : null;
    // Only one boundary in the plane has room for the kept one beside it. Any other gives way to it.
    const isKept = kept !== null && !(field && this.neurons === 1);
    const visit = isInside ? this.visit(step, neuron) : null;
    return { step, exact: isInside || step === 0, neuron, frame: isKept ? kept : frame, kept, isKept, visit };
  }

  /** The neuron that a visit changed, or else one that is still training. @param {number} step */
  liveliest(step) {
    const { stretch, sentences } = this.scene;
    const stories = rowOf(stretch.cases, step - this.first - 1, this.neurons);
    return this.updater(step) >= 0
      ? this.updater(step)
      : stories.findIndex((story) => story < sentences.length - 1);
  }

  /** The visit that led to a step of the stretch. @param {number} step @param {number} neuron @returns {Visit} */
  visit(step, neuron) {
    const { slots, visited, updated, cases, numbers, frames, across } = this.scene.stretch;
    const index = step - this.first - 1;
    const [slot, own] = [slots[index], index * this.neurons + neuron];
    const inputs = [...rowOf(visited.inputs, slot, this.width - 1), 1];
    const [before, after] = [index, index + 1].map((at) => this.weights(frames, this.frameAt[at], neuron));
    const values = Object.fromEntries(Object.entries(numbers).map(([name, all]) => [name, all[own]]));
    inputs.forEach((input, j) => {
      Object.assign(values, { [`x${j}`]: input, [`w${j}`]: before[j], [`new${j}`]: after[j] });
    });
    const [x, y] = pointOf(visited.xy, slot);
    return {
      row: visited.rows[slot],
      xy: [across?.[index] ?? x, y],
      positive: +(visited.classes[slot] === (this.neurons > 1 ? neuron : 1)),
      story: cases[own],
      isTraining: cases[own] < this.scene.sentences.length - 1,
      updated: updated[own] !== 0,
      adds: values.direction > 0,
      before,
      values,
    };
  }

  /** @param {Frames} frames @param {number} index @param {number} neuron */
  weights(frames, index, neuron) {
    return rowOf(frames.values, index * this.neurons + neuron, this.width);
  }

  /** @param {Frames} frames @param {number} index @returns {Frame} */
  frame(frames, index) {
    const count = this.scene.points.classes.length;
    const bytes = Math.ceil(count / 8);
    const marked = (/** @type {Uint8Array} */ bits) => {
      /** @type {number[]} */
      const points = [];
      bits.subarray(index * bytes, (index + 1) * bytes).forEach((byte, place) => {
        for (let bit = 0; byte && bit < 8; bit++) if (byte & (128 >> bit)) points.push(8 * place + bit);
      });
      return points;
    };
    const { across, unit = 1 } = frames;
    return {
      values: Array.from({ length: this.neurons }, (_, neuron) => this.weights(frames, index, neuron)),
      wrong: marked(frames.wrong),
      tied: marked(frames.tied),
      across: across && rowOf(across, index, count).map((parts) => parts * unit),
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
      if (this.updater(step) >= 0) return { step, found: true };
    }
  }

  /** The epoch that a step is in, from 1; 0 for the start. @param {number} step */
  epochOf(step) {
    return Math.ceil(step / this.scene.rows);
  }

  /** One neuron's weights at each recorded moment up to a step. @param {number} step @param {number} neuron */
  path(step, neuron) {
    const { overview, stretch } = this.scene;
    const inStretch = step > 0 && this.has(step);
    const early = Array.from(overview.steps).filter(
      (recorded) => recorded <= (inStretch ? this.first : step),
    );
    const frames = inStretch ? this.frameAt[step - this.first] + 1 : 0;
    return [
      ...early.map((_, index) => this.weights(overview, index, neuron)),
      ...Array.from({ length: frames }, (_, index) => this.weights(stretch.frames, index, neuron)),
    ];
  }
}
