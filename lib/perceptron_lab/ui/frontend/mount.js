// Gives each component its view, feeds it Python's messages, and delivers its reports.

import { create as chart } from "./chart.js";
import { create as diagram } from "./diagram.js";
import { create as download } from "./download.js";
import { create as link } from "./link.js";
import { create as misread } from "./misread.js";
import { create as pictures } from "./pictures.js";
import { create as player } from "./player.js";
import { create as saving } from "./saving.js";
import { create as share } from "./share.js";
import { create as storage } from "./storage.js";
import { create as top } from "./top.js";
import { unpack } from "./wire.js";

/** @type {Record<string, (root: HTMLElement, send: Send) => View<any>>} */
const VIEWS = { chart, diagram, download, link, misread, pictures, player, saving, share, storage, top };

/** @typedef {{key: string, data: Uint8Array, parentElement: HTMLElement, setTriggerValue: Function}} Component */

/** @type {WeakMap<HTMLElement, Mounted>} */
const mounted = new WeakMap();
/** @type {Map<string, Mounted>} */
const parked = new Map();
const PARKED_MS = 5000;
let reportNumber = 0;

class Mounted {
  /** @type {(Gesture & {number: number})[]} */
  unheard = [];
  drawing = Promise.resolve();
  expiry = 0;
  /** @type {HTMLElement | null} */
  focused = null;

  /** @param {Component} component @param {string} name */
  constructor(component, name) {
    this.component = component;
    this.root = document.createElement("div");
    this.root.className = `lab lab-${name}`;
    component.parentElement.append(this.root);
    this.root.addEventListener("focusin", ({ target }) => {
      this.focused = /** @type {HTMLElement} */ (target);
    });
    this.view = VIEWS[name](this.root, (report) => {
      reportNumber = Math.max(reportNumber + 1, Date.now());
      this.unheard.push({ ...report, number: reportNumber });
      this.component.setTriggerValue("reports", this.unheard);
    });
  }

  /** Draws one message at a time, and skips any that a newer one has overtaken.
   * @param {Component} component @param {{heard: number}} message */
  show(component, message) {
    this.component = component;
    this.unheard = this.unheard.filter((report) => report.number > message.heard);
    if (this.root.parentNode !== component.parentElement) {
      component.parentElement.append(this.root);
      if (document.activeElement === document.body) this.focused?.focus({ preventScroll: true });
      if (this.unheard.length) component.setTriggerValue("reports", this.unheard);
    }
    const draw = () =>
      this.component === component && this.root.isConnected ? this.view.show(message) : undefined;
    this.drawing = this.drawing.then(draw).catch(console.error);
  }
}

/** @param {Component} component */
export function mount(component) {
  const message = unpack(component.data);
  const { key, parentElement: parent } = component;
  const instance = mounted.get(parent) ?? parked.get(key) ?? new Mounted(component, message.view);
  parked.delete(key);
  clearTimeout(instance.expiry);
  mounted.set(parent, instance);
  instance.show(component, message);
  return () => {
    if (instance.component !== component) return; // overtaken while the scripts were loading
    mounted.delete(parent);
    instance.root.remove();
    if (message.view !== "player") return instance.view.close?.();
    // When reruns overtake each other, Streamlit can unmount a component for a moment.
    // A player would lose its step and its zoom, so it waits to be taken back.
    parked.set(key, instance);
    instance.expiry = setTimeout(() => {
      parked.delete(key);
      instance.view.close?.();
    }, PARKED_MS);
  };
}
