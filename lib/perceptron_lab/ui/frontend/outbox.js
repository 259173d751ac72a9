// Delivers the reports of all views to Python, in the order in which they were made. Reports are
// lost offline, in a new session and when reruns overtake each other, so each is sent until it is heard.

import { recall, remember } from "./kept.js";
import { isConnected, isResting } from "./reconnect.js";

/** @typedef {Gesture & {view: string, number: number}} Numbered */

const REPEAT_MS = 1500;
const WORK = ["set", "add", "move", "erase", "line", "undo"];

/** Work that was unheard before a reload, such as points drawn offline, holds only for the address
 * that it was done at: any other has it already, or shows something else. */
const before = recall("unheard");
/** @type {Numbered[]} */
let unheard = before.address === location.href ? (before.reports ?? []) : [];
const restored = new Set(unheard);
/** @type {Map<string, HTMLElement>} */
export const roots = new Map();
/** @type {((name: string, reports: Numbered[]) => void) | undefined} */
let trigger;
let [lastNumber, repeat] = [0, 0];

/** @param {boolean} now */
function deliver(now) {
  clearTimeout(repeat);
  if (location.href !== before.address)
    unheard = unheard.filter((one) => roots.has(one.view) || !restored.has(one));
  const work = unheard.filter(({ kind }) => WORK.includes(kind));
  remember("unheard", { address: location.href, reports: work });
  const due = unheard.filter(({ view }) => roots.has(view));
  for (const [key, root] of roots)
    root.toggleAttribute(
      "data-unheard",
      due.some(({ view }) => view === key),
    );
  if (!due.length) return;
  if (now) trigger?.("reports", due);
  repeat = setTimeout(() => deliver(isResting()), REPEAT_MS);
}

/** @param {string} view @param {Gesture} report */
export function post(view, report) {
  lastNumber = Math.max(lastNumber + 1, Date.now());
  unheard.push({ ...report, view, number: lastNumber });
  deliver(isConnected());
  return lastNumber;
}

/** @param {Record<string, number>} heard  for some views, the last report that Python has acted on */
export function acknowledge(heard) {
  unheard = unheard.filter(({ view, number }) => number > (heard[view] ?? 0));
  deliver(false);
}

/** @param {typeof trigger} carrier */
export function deliverBy(carrier) {
  trigger = carrier;
}

/** @param {string} key  of a view that has gone */
export function forget(key) {
  roots.delete(key);
  acknowledge({ [key]: Infinity });
}

// A click on one of Streamlit's buttons can overtake a report. So it takes all of them along.
addEventListener(
  "click",
  ({ target }) => /** @type {Element} */ (target).closest?.(".stButton") && deliver(isConnected()),
  true,
);
