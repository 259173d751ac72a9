// Keeps what is typed into Streamlit's keyed text boxes, and puts it back if a box comes up without it.

import { recall, remember } from "./kept.js";
import { isIdle, onReconnect } from "./reconnect.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Box */
/** `over` holds the texts that it may replace: any other came from the server later.
 * @typedef {{text: string, over: string[]}} Draft */

const BOXES = "[class*=st-key-].stElementContainer :is(.stTextInput input, .stTextArea textarea)";
const FORM = "[data-testid=stForm]";
const CHECK_MS = 250;

/** @type {Record<string, Draft>} */
const drafts = recall("drafts");
/** Boxes that have shown their draft. If one then shows another text, the server has set it. */
let filled = new WeakSet();

export function keepDrafts() {
  onBox("beforeinput", (box, key) => {
    if (drafts[key]?.text !== box.value) drafts[key] = { text: box.value, over: [box.value] };
  });
  onBox("input", (box, key) => {
    drafts[key] = { text: box.value, over: drafts[key]?.over ?? [""] };
    filled.add(box);
    remember("drafts", drafts);
  });
  onBox("change", (box, key) => {
    if (drafts[key] && !box.closest(FORM)) drafts[key].over = [drafts[key].over[0], box.value];
  });
  onBox("keydown", (box, _key, event) => {
    const { key, ctrlKey, metaKey } = /** @type {KeyboardEvent} */ (event);
    if (key === "Enter" && (box.matches("input") || ctrlKey || metaKey)) submitted(box);
  });
  document.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest(".stFormSubmitButton button")) submitted(target);
  });
  onReconnect(() => (filled = new WeakSet())); // a new session may empty them
  setInterval(() => Object.keys(drafts).length && isIdle() && boxesIn(document).forEach(check), CHECK_MS);
}

/** @param {Box} box */
function check(box) {
  const draft = drafts[keyOf(box)];
  if (!draft || box.disabled) return;
  if (box.value === draft.text) {
    if (!filled.has(box)) leave(box); // going offline took its focus, and the text was never sent
    filled.add(box);
    // From here the link keeps it, and a link that is opened without it must stay so.
    const setting = keyOf(box).split("-").pop() ?? "";
    if (new URLSearchParams(location.search).get(setting) === draft.text) forget(box);
  } else if (filled.has(box) || !draft.over.includes(box.value)) forget(box);
  else type(box, draft.text);
}

/** As a person would, so that Streamlit takes note. @param {Box} box @param {string} text */
function type(box, text) {
  Object.getOwnPropertyDescriptor(Object.getPrototypeOf(box), "value")?.set?.call(box, text);
  box.dispatchEvent(new Event("input", { bubbles: true }));
  setTimeout(leave, 0, box);
}

/** @param {Box} box */
const leave = (box) => box.dispatchEvent(new FocusEvent("focusout", { bubbles: true }));

/** @param {Element} part  of a form */
function submitted(part) {
  const form = part.closest(FORM);
  if (form) boxesIn(form).forEach(forget);
}

/** @param {Box} box */
function forget(box) {
  delete drafts[keyOf(box)];
  remember("drafts", drafts);
}

/** @param {string} name @param {(box: Box, key: string, event: Event) => void} action */
function onBox(name, action) {
  const listener = (/** @type {Event} */ event) => {
    const box = /** @type {Box} */ (event.target);
    if (box.matches?.(BOXES)) action(box, keyOf(box), event);
  };
  document.addEventListener(name, listener, true);
}

/** @param {ParentNode} parent */
const boxesIn = (parent) => /** @type {Box[]} */ ([...parent.querySelectorAll(BOXES)]);

/** @param {Box} box */
const keyOf = (box) => box.closest(".stElementContainer")?.className.match(/st-key-\S+/)?.[0] ?? "";
