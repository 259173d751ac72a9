// Gives each component its view, feeds it Python's messages, and delivers its reports.

import { create as chart } from "./chart.js";
import { create as diagram } from "./diagram.js";
import { create as download } from "./download.js";
import { create as keeper } from "./keeper.js";
import { recall, remember } from "./kept.js";
import { create as link } from "./link.js";
import { create as misread } from "./misread.js";
import { create as pictures } from "./pictures.js";
import { create as player } from "./player.js";
import { isConnected, isResting } from "./reconnect.js";
import { create as saving } from "./saving.js";
import { create as share } from "./share.js";
import { create as storage } from "./storage.js";
import { create as tab } from "./tab.js";
import { create as top } from "./top.js";
import { unpack } from "./wire.js";

/** @type {Record<string, (root: HTMLElement, send: Send) => View<any>>} */
const VIEWS = {
  chart,
  diagram,
  download,
  keeper,
  link,
  misread,
  pictures,
  player,
  saving,
  share,
  storage,
  tab,
  top,
};

/** @typedef {{key: string, data: Uint8Array, parentElement: HTMLElement, setTriggerValue: Function}} Component */

/** @type {WeakMap<HTMLElement, Mounted>} */
const mounted = new WeakMap();
/** @type {Map<string, Mounted>} */
const parked = new Map();
const PARKED_MS = 5000;
const REPEAT_MS = 1500;
let reportNumber = 0;
/** For each view's key, the number of its last report that Python has acted on. @type {Record<string, number>} */
const heard = {};
/** A player's unheard reports, such as points drawn offline, from before a reload. They hold only
 * for the address that they were made at: any other has them already, or shows something else. */
let beforeReload = recall("unheard");
if (beforeReload.address !== location.href) beforeReload = {};

class Mounted {
  /** @type {(Gesture & {number: number})[]} */
  unheard;
  drawing = Promise.resolve();
  expiry = 0;
  repeat = 0;
  /** @type {HTMLElement | null} */
  focused = null;

  /** @param {Component} component @param {{view: string, viewKey: string}} message */
  constructor(component, { view: name, viewKey }) {
    this.component = component;
    this.key = viewKey;
    this.holdsWork = name === "player";
    this.unheard = beforeReload[viewKey] ?? [];
    delete beforeReload[viewKey];
    this.root = document.createElement("div");
    this.root.className = `lab lab-${name}`;
    component.parentElement.append(this.root);
    this.root.addEventListener("focusin", ({ target }) => {
      this.focused = /** @type {HTMLElement} */ (target);
    });
    this.view = VIEWS[name](this.root, (report) => {
      reportNumber = Math.max(reportNumber + 1, Date.now());
      this.unheard.push({ ...report, number: reportNumber });
      this.deliver(isConnected());
    });
  }

  /** Reports are lost offline, in a new session and when reruns overtake each other. So they are
   * sent again until Python has heard them. @param {boolean} now */
  deliver(now) {
    clearTimeout(this.repeat);
    this.unheard = this.unheard.filter((report) => report.number > (heard[this.key] ?? 0));
    if (this.holdsWork) remember("unheard", { address: location.href, [this.key]: this.unheard });
    if (!this.root.toggleAttribute("data-unheard", this.unheard.length > 0) || !this.root.isConnected) return;
    if (now) this.component.setTriggerValue("reports", this.unheard);
    this.repeat = setTimeout(() => this.deliver(isResting()), REPEAT_MS);
  }

  /** Draws one message at a time, and skips any that a newer one has overtaken.
   * @param {Component} component @param {{heard: Record<string, number>}} message */
  show(component, message) {
    this.component = component;
    for (const [key, last] of Object.entries(message.heard)) heard[key] = Math.max(heard[key] ?? 0, last);
    for (const other of component.parentElement.querySelectorAll(":scope > .lab"))
      if (other !== this.root) other.remove(); // a parked view whose place this one takes
    if (this.root.parentNode !== component.parentElement) {
      component.parentElement.append(this.root);
      if (document.activeElement === document.body) this.focused?.focus({ preventScroll: true });
    }
    this.deliver(false);
    const draw = () =>
      this.component === component && this.root.isConnected ? this.view.show(message) : undefined;
    this.drawing = this.drawing.then(draw).catch(console.error);
  }

  /** Plotly fails if a chart is taken away while it is being drawn. */
  close() {
    this.root.remove();
    this.drawing.then(() => this.view.close?.());
  }
}

/** @param {Component} component */
export function mount(component) {
  const message = unpack(component.data);
  const { key, parentElement: parent } = component;
  const instance = mounted.get(parent) ?? parked.get(key) ?? new Mounted(component, message);
  parked.delete(key);
  clearTimeout(instance.expiry);
  mounted.set(parent, instance);
  instance.show(component, message);
  return () => {
    if (instance.component !== component) return; // overtaken while the scripts were loading
    mounted.delete(parent);
    if (!["player", "link", "download"].includes(message.view)) return instance.close();
    // When reruns overtake each other, Streamlit can unmount a component for a moment.
    // A player would lose its step and a button its click, so they wait, in sight, to be taken back.
    parked.set(key, instance);
    instance.expiry = setTimeout(() => {
      parked.delete(key);
      instance.close();
    }, PARKED_MS);
  };
}
