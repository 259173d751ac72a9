// Lets a view follow a slider while it is dragged. Python sends what the view would show at each
// notch; this only picks the one under the thumb.

const CALM_MS = 300; // after the player has moved, before the notches are asked for again

/** What the hand is doing with one panel's controls. */
class Hand {
  /** Sliders that it may be about to move. @type {Set<string>} */
  near = new Set();
  /** The slider that it moved last. @type {{name: string, value: string, isDown: boolean} | null} */
  moved = null;
  /** For each setting, the number of the report that last changed it. @type {Map<string, number>} */
  changed = new Map();
  /** @type {Set<Live<any>>} */
  views = new Set();
}

/** @type {Record<string, Hand>} */
const hands = {};
const handOn = (/** @type {string} */ panel) => (hands[panel] ??= new Hand());

/** @param {string} panel @param {string} name @param {boolean} isNear */
export function reach(panel, name, isNear) {
  const hand = handOn(panel);
  if (isNear) hand.near.add(name);
  else hand.near.delete(name);
  for (const view of hand.views) view.ask();
}

/** @param {string} panel @param {string} name @param {string} value @param {boolean} isDown */
export function move(panel, name, value, isDown) {
  const hand = handOn(panel);
  hand.moved = { name, value, isDown };
  for (const view of hand.views) view.follow(name);
}

/** A report is on its way that changes a setting, or with no name, any of them.
 * @param {string} panel @param {string} name @param {number} report */
export function touch(panel, name, report) {
  handOn(panel).changed.set(name, report);
}

/** @template {{live?: Sliders}} Message */
export class Live {
  /** @type {Message | undefined} */
  message;
  /** @type {Record<string, Notches>} */
  notches = {};
  /** The report that asked for notches. */
  asked = 0;
  timer = 0;
  /** What is shown. It stays at a notch that has no part. @type {Message | undefined} */
  last;

  /** @param {Send} send
   * @param {(message: Message, slider: string) => void} show  for a slider, with its notch's part
   * @param {() => number} step  where the view is in the run; −1 is the end */
  constructor(send, show, step = () => -1) {
    this.send = send;
    this.show = show;
    this.step = step;
  }

  /** Takes a new message. Returns what to show: a slider may have moved on since it was made.
   * @param {Message} message */
  load(message) {
    const { live } = message;
    this.message = message;
    if (!live) return message;
    const hand = handOn(live.panel);
    hand.views.add(this);
    for (const name of Object.keys(live.sliders))
      this.notches[name] = /** @type {any} */ (message)[`${name} notches`] ?? this.notches[name];
    if (hand.moved && !hand.moved.isDown && !this.isBehind("")) hand.moved = null;
    this.askSoon(0);
    this.last = this.underThumb() ?? message;
    return this.last;
  }

  /** The slider whose last move the message does not yet hold, if any. */
  get slider() {
    const live = this.message?.live;
    const name = live && handOn(live.panel).moved?.name;
    return name && live.sliders[name] ? name : "";
  }

  /** Whether the message lacks a change to any setting but this one. @param {string} name */
  isBehind(name) {
    const live = this.message?.live;
    const changes = live ? [...handOn(live.panel).changed] : [];
    return changes.some(([other, report]) => (!name || other !== name) && report > (live?.latest ?? 0));
  }

  /** A slider's notches, if they are for the other settings and the place of now. @param {string} name */
  fitting(name) {
    const [slider, notches] = [this.message?.live?.sliders[name], this.notches[name]];
    const fits =
      slider && notches?.others === slider.others && notches.step === (slider.atEnd ? -1 : this.step());
    return fits ? notches : null;
  }

  underThumb() {
    const { message } = this;
    const moved = message?.live && handOn(message.live.panel).moved;
    if (!message || !moved || !this.slider || this.isBehind(moved.name)) return null;
    if (moved.value === message.live?.sliders[moved.name]?.value) return message;
    const part = this.fitting(moved.name)?.parts[moved.value];
    return part ? { ...message, ...part } : null;
  }

  /** @param {string} name */
  follow(name) {
    const shown = this.underThumb();
    this.last = shown ?? this.last;
    if (this.last && this.slider) this.show(this.last, name);
    if (!shown) this.ask();
  }

  askSoon(ms = CALM_MS) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.ask(), ms);
  }

  /** One question at a time. When its answer comes, `load` asks the next. */
  ask() {
    const live = this.message?.live;
    if (!live?.canAsk || this.asked > live.latest || this.isBehind("")) return;
    const lacks = (/** @type {string} */ name) => name in live.sliders && !this.fitting(name);
    const name = [...handOn(live.panel).near].findLast(lacks);
    if (name) this.asked = this.send({ kind: "reach", name, step: this.step() });
  }

  close() {
    clearTimeout(this.timer);
    for (const hand of Object.values(hands)) hand.views.delete(this);
  }
}
