// Where the player is in the run, and how it moves. It asks Python only for stretches it lacks.

import { clamp } from "./dom.js";

/** @typedef {import("./timeline.js").Timeline} Timeline */

export const FEW_ROWS = 10; // these are worth following point by point
const WHOLE_RUN_SECONDS = 8;
const PATIENCE_MS = 3000; // after which a request counts as lost

export class Playhead {
  step = 0;
  playing = false;
  /** @type {number | null} */
  chosenSpeed = null;
  /** While a slider is dragged: where it was before. @type {{step: number, playing: boolean} | null} */
  interrupted = null;
  /** A move that waits for its stretch. @type {(() => void) | null} */
  waiting = null;
  askedAt = -Infinity;
  clock = 0;

  /** @param {Timeline} timeline @param {Send} send @param {() => void} onChange */
  constructor(timeline, send, onChange) {
    this.timeline = timeline;
    this.send = send;
    this.onChange = onChange;
  }

  get end() {
    return this.timeline.scene.visits;
  }

  /** Updates a second; 0 sweeps the whole run, epoch by epoch. */
  get speed() {
    return this.chosenSpeed ?? (this.end > 20_000 ? 0 : this.timeline.scene.rows <= FEW_ROWS ? 1 : 10);
  }

  /** The step at which a slider's runs are compared. −1 is the end of each. */
  get place() {
    const { step, playing } = this.interrupted ?? this.now;
    return playing ? -1 : step;
  }

  get now() {
    return { step: this.step === this.end ? -1 : this.step, playing: this.playing };
  }

  /** Shows the run under a slider's thumb. @param {Timeline} timeline @param {boolean} atEnd */
  preview(timeline, atEnd) {
    this.interrupted ??= this.now;
    if (atEnd && !this.interrupted.playing) this.interrupted.step = -1;
    cancelAnimationFrame(this.clock);
    Object.assign(this, { timeline, playing: false });
    this.go(this.place < 0 ? this.end : this.place, true);
  }

  /** Takes a new message. The step stays unless it was the end, or Python has sent it elsewhere.
   * @param {Timeline} timeline @param {boolean} fresh */
  load(timeline, fresh) {
    const { interrupted } = this;
    const [before, after] = [this.timeline.scene, timeline.scene];
    const cued = fresh || after.cue?.count !== before.cue?.count;
    const finished = this.step === this.end || (after.dataId !== before.dataId && !this.playing);
    const waiting = after.runId === before.runId && !cued ? this.waiting : null;
    this.timeline = timeline;
    this.askedAt = -Infinity;
    this.interrupted = null;
    if (cued) this.pause();
    if (waiting) waiting();
    else if (cued) this.go(!after.cue || after.cue.step < 0 ? this.end : after.cue.step);
    else if (interrupted) this.go(interrupted.step < 0 ? this.end : interrupted.step);
    else this.go(finished ? this.end : this.step, this.playing && !this.speed);
    if (interrupted?.playing && !cued && this.step < this.end) this.play();
  }

  /** `passing` shows a nearby frame without fetching the exact one.
   * @param {number} step */
  go(step, passing = false) {
    this.waiting = null;
    if (!passing) this.interrupted = null;
    this.step = clamp(Math.round(step), 0, this.end);
    if (!passing && !this.timeline.has(this.step)) this.ask(this.step);
    this.onChange();
  }

  /** One request at a time: when its answer comes, `load` asks again if the step has moved on.
   * @param {number} step */
  ask(step) {
    if (performance.now() < this.askedAt + PATIENCE_MS) return;
    this.askedAt = performance.now();
    this.send({ kind: "seek", step: step === this.end ? -1 : step });
  }

  /** @param {1 | -1} way */
  byUpdate(way, count = 1, from = this.step) {
    for (let left = count; left > 0; left--) {
      const next = this.timeline.nextUpdate(from, way);
      from = next.step;
      if (!next.found) {
        this.waiting = () => this.byUpdate(way, left, from);
        return this.ask(from + way);
      }
    }
    this.go(from);
  }

  /** To the next end of an epoch, that way. @param {1 | -1} way */
  byEpoch(way) {
    const rows = this.timeline.scene.rows;
    this.go((way > 0 ? Math.floor(this.step / rows) + 1 : Math.ceil(this.step / rows) - 1) * rows);
  }

  play() {
    if (this.step === this.end) this.go(0);
    this.playing = true;
    let [then, owed] = [performance.now(), 0];
    const tick = (/** @type {number} */ now) => {
      const seconds = clamp((now - then) / 1000, 0, 0.25);
      then = now;
      // With reduced motion, the picture changes at most twice a second.
      const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
      const pace = this.speed || this.end / WHOLE_RUN_SECONDS;
      owed = this.waiting ? 0 : owed + seconds * pace;
      // Rounding, so that jitter in the clock does not skip one frame and double the next.
      if (owed >= Math.max(0.5, calm ? pace / 2 : 0)) {
        const due = Math.round(owed);
        owed -= due;
        if (this.speed) this.byUpdate(1, due);
        else this.go(this.step + due, true);
      }
      if (this.step === this.end) this.pause();
      else this.clock = requestAnimationFrame(tick);
    };
    this.clock = requestAnimationFrame(tick);
    this.onChange();
  }

  pause() {
    cancelAnimationFrame(this.clock);
    if (!this.playing) return;
    this.playing = false;
    this.go(this.step);
  }
}
