// Controls for settings. Python describes each, and checks each value that is reported.

import { button, clamp, html } from "./dom.js";
import { move, reach, touch } from "./live.js";
import { isTouch } from "./plot.js";
import { explain } from "./terms.js";

/** @typedef {{input: HTMLElement, beside?: Node, show(control: Control): void}} Part */
/** @typedef {(control: Control, set: (value: string) => void, panel: string) => Part} Maker */

const TYPING_MS = 700; // a text is reported after such a pause
// Neither a tap on a button nor a reload need take the focus from a box.
const LEAVING = ["pointerdown", "pagehide"];
// A browser's own number box can drop a decimal comma, which makes 25 of 0,25. So Python reads the text.
const NUMBER = { type: "text", role: "spinbutton", autocomplete: "off" };
let groups = 0;

/** A box for typing. While it holds an edit, it keeps it.
 * @param {HTMLInputElement} box @param {(value: string) => void} set */
function typed(box, set) {
  let isEdited = false;
  let timer = 0;
  /** @param {Event} [event] */
  function commit(event) {
    if (event?.type === "pointerdown" && event.target === box) return;
    clearTimeout(timer);
    for (const name of LEAVING) removeEventListener(name, commit, true);
    if (isEdited) set(box.value);
    isEdited = false;
  }
  box.oninput = () => {
    isEdited = true;
    for (const name of LEAVING) addEventListener(name, commit, true);
    clearTimeout(timer);
    if (!box.hasAttribute("role")) timer = setTimeout(commit, TYPING_MS);
  };
  box.onchange = commit;
  return (/** @type {{value: string}} */ { value }) => {
    if (!isEdited && box.value !== value) box.value = value;
  };
}

/** @type {Maker} */
function slider({ name, label, options = [], typed: hasBox, locked }, set, panel) {
  const range = html("input", { type: "range", min: 0, "aria-label": label });
  const box = html("input", {
    ...NUMBER,
    inputmode: "decimal",
    "aria-label": `Typed ${label.toLowerCase()}`,
  });
  const written = html("output", { "aria-live": "off" });
  const showTyped = typed(box, set);
  let notches = options;
  let isDown = false;
  const write = () => {
    const [value, words] = notches[range.valueAsNumber];
    written.textContent = range.ariaValueText = words;
    range.style.setProperty("--share", `${range.valueAsNumber / (notches.length - 1)}`);
    showTyped({ value });
    return value;
  };
  range.oninput = () => {
    isDown = true;
    move(panel, name, write(), true);
  };
  const release = () => {
    if (!isDown) return;
    isDown = false;
    const value = write();
    set(value);
    move(panel, name, value, false);
  };
  range.onchange = range.onpointerup = range.onblur = release;
  const input = html("div", {}, range);
  const tellNearness = () =>
    reach(panel, name, !locked && (isTouch() || input.matches(":hover, :focus-within")));
  input.onpointerenter = input.onpointerleave = range.onfocus = tellNearness;
  range.addEventListener("blur", () => setTimeout(tellNearness));
  tellNearness();
  return {
    input,
    beside: hasBox ? box : written,
    show({ value, shown = value }) {
      if (isDown) return;
      // A link or the box can give a value between two notches. It gets a notch of its own.
      const own = options.some(([notch]) => notch === value) ? [] : [/** @type {Option} */ ([value, shown])];
      notches = [...options, ...own].sort((a, b) => +a[0] - +b[0]);
      range.max = `${notches.length - 1}`;
      range.valueAsNumber = notches.findIndex(([notch]) => notch === value);
      write();
    },
  };
}

/** @type {Maker} */
function number({ label, low = 0, high = 0, step = 1 }, set) {
  const box = html("input", { ...NUMBER, "aria-label": label });
  const nudge = (/** @type {number} */ way) => () => {
    if (Number.isNaN(+box.value)) return;
    box.value = `${+clamp(+box.value + way * step, low, high).toPrecision(12)}`;
    set(box.value);
  };
  const [less, more] = [button("−", `Lower ${label}`, nudge(-1)), button("+", `Raise ${label}`, nudge(1))];
  less.tabIndex = more.tabIndex = -1;
  box.onkeydown = (event) => {
    const pressed = { ArrowDown: less, ArrowUp: more }[event.key];
    if (pressed) event.preventDefault();
    pressed?.click();
  };
  return { input: html("div", { class: "lab-stepper" }, box, less, more), show: typed(box, set) };
}

/** @type {Maker} */
function words({ label, most = 0 }, set) {
  const input = html("input", { type: "text", maxlength: most, "aria-label": label });
  return { input, show: typed(input, set) };
}

/** @type {Maker} */
function list({ label, options = [] }, set) {
  const entries = options.map(([value, title]) => html("option", { value }, title));
  const input = html("select", { "aria-label": label }, ...entries);
  input.onchange = () => set(input.value);
  return { input, show: ({ value }) => Object.assign(input, { value }) };
}

/** All the options in sight: one of them, or several. @type {Maker} */
function pills({ kind, label, options = [] }, set) {
  const [type, role] = kind === "radios" ? ["radio", "radiogroup"] : ["checkbox", "group"];
  const name = `lab-${groups++}`;
  const boxes = options.map(([value]) => html("input", { type, name, value }));
  const labels = boxes.map((box, at) => html("label", {}, box, options[at][1]));
  const input = html("div", { class: "lab-pills", role, "aria-label": label }, ...labels);
  input.onchange = () => set(boxes.flatMap((box) => (box.checked ? [box.value] : [])).join("."));
  return {
    input,
    show({ value }) {
      for (const box of boxes) box.checked = value.split(".").includes(box.value);
      // A phone scrolls a long row sideways.
      input.scrollLeft =
        (labels[boxes.findIndex((box) => box.checked)]?.offsetLeft ?? 0) - input.clientWidth / 3;
    },
  };
}

/** @type {Maker} */
function onOff({ label }, set) {
  const input = html("input", { type: "checkbox", role: "switch", "aria-label": label });
  input.onchange = () => set(input.checked ? "on" : "off");
  return { input, show: ({ value }) => Object.assign(input, { checked: value === "on" }) };
}

/** @type {Record<string, Maker>} */
const MAKERS = { slider, number, words, list, radios: pills, several: pills, switch: onOff };

/** @param {Control} control @param {(value: string) => void} set @param {string} panel */
function make(control, set, panel) {
  const { input, beside, show } = MAKERS[control.kind](control, set, panel);
  const title = html("span", control.help ? { "data-meaning": control.help } : {}, control.label);
  const note = html("p");
  const head = html("div", { class: "lab-label" }, title, beside);
  const parts = control.kind === "switch" ? [html("label", {}, input, title)] : [head, input];
  const look = { class: "lab-control", "data-kind": control.kind, "data-name": control.name };
  const element = html("div", look, ...parts, note);
  for (const each of element.querySelectorAll("input, select, button")) {
    each.toggleAttribute("disabled", control.locked);
    if (control.help) each.setAttribute("aria-description", control.help);
  }
  element.onkeyup = ({ key }) => key === "Tab" && explain(title);
  return { element, show, note };
}

/** @param {HTMLElement} root @param {Send} send */
export function createControls(root, send) {
  /** By all that does not change with the value. @type {Map<string, ReturnType<typeof make>>} */
  let made = new Map();
  let lastReport = 0;

  /** @param {Control[]} controls @param {string} panel @param {number} heard  the last report that they reflect */
  return (controls, panel, heard) => {
    const before = made;
    made = new Map();
    for (const control of controls) {
      const { name, place, value, note, shown, ...shape } = control;
      const of = controls.filter((other) => other.name === name).length;
      const set = (/** @type {string} */ value) => {
        lastReport = send({ kind: "set", name, value, place, of });
        touch(panel, name, lastReport);
      };
      const key = JSON.stringify([panel, name, place, of, shape]);
      const one = before.get(key) ?? make(control, set, panel);
      made.set(key, one);
      // Until Python has heard a change, its values are older than those on the screen.
      if (!before.has(key) || heard >= lastReport) one.show(control);
      one.note.textContent = place ? "" : note;
    }
    for (const [key, { element }] of before) if (!made.has(key)) element.remove();
    // One that stays is not moved, or it would lose the focus.
    [...made.values()].forEach(({ element }, at) => {
      if (root.children[at] !== element) root.insertBefore(element, root.children[at] ?? null);
    });
  };
}
