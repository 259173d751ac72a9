// Gives each component its view, and feeds it Python's messages.

import { html } from "../../player/frontend/dom.js";
import { unpack } from "../../player/frontend/wire.js";
import { acknowledge, deliverBy, forget, post, roots } from "./outbox.js";

/** @typedef {{data: Uint8Array, parentElement: HTMLElement, setTriggerValue: any}} Component */
/** @typedef {(root: HTMLElement, send: Send) => View<any>} Maker */

/** By key. A view stays the same while Streamlit moves its component. @type {Map<string, Mounted>} */
const mounted = new Map();
const PARKED_MS = 5000;

class Mounted {
  drawing = Promise.resolve();
  expiry = 0;
  /** @type {HTMLElement | null} */
  focused = null;

  /** @param {Component} component @param {{view: string, viewKey: string}} message @param {Maker} create */
  constructor(component, { view: name, viewKey }, create) {
    this.component = component;
    this.key = viewKey;
    this.root = html("div", { class: `lab lab-${name}` });
    component.parentElement.append(this.root);
    this.root.addEventListener("focusin", ({ target }) => {
      this.focused = /** @type {HTMLElement} */ (target);
    });
    roots.set(viewKey, this.root);
    this.view = create(this.root, (report) => post(viewKey, report));
  }

  /** Draws one message at a time, and skips any that a newer one has overtaken.
   * @param {Component} component @param {{heard: Record<string, number>}} message */
  show(component, message) {
    this.component = component;
    for (const other of component.parentElement.querySelectorAll(":scope > .lab"))
      if (other !== this.root) other.remove(); // a parked view whose place this one takes
    if (this.root.parentNode !== component.parentElement) {
      component.parentElement.append(this.root);
      if (document.activeElement === document.body) this.focused?.focus({ preventScroll: true });
    }
    acknowledge(message.heard);
    const draw = () =>
      this.component === component && this.root.isConnected ? this.view.show(message) : undefined;
    this.drawing = this.drawing.then(draw).catch(console.error);
  }

  /** Plotly fails if a chart is taken away while it is being drawn. */
  close() {
    this.root.remove();
    mounted.delete(this.key);
    forget(this.key);
    this.drawing.then(() => this.view.close?.());
  }
}

/** @param {Component} component @param {Record<string, Maker>} views */
export function mount(component, views) {
  const message = unpack(component.data);
  if (message.view === "tab") deliverBy(component.setTriggerValue);
  const instance = mounted.get(message.viewKey) ?? new Mounted(component, message, views[message.view]);
  mounted.set(message.viewKey, instance);
  clearTimeout(instance.expiry);
  instance.show(component, message);
  return () => {
    if (instance.component !== component) return; // a newer message has the view
    if (!["player", "controls", "link", "download"].includes(message.view)) return instance.close();
    // When reruns overtake each other, Streamlit can unmount a component for a moment.
    // A player would lose its place and a control its change, so they wait, in sight, to be taken back.
    instance.expiry = setTimeout(() => instance.close(), PARKED_MS);
  };
}
