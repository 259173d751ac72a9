// The player's buttons, scrubber and keys.

import { button, html, wish } from "./dom.js";
import { FEW_ROWS } from "./playhead.js";
import { withTerms } from "./terms.js";

/** @typedef {import("./playhead.js").Playhead} Playhead */

const SPEEDS = { 1: "1 update/s", 3: "3 updates/s", 10: "10 updates/s", 60: "60 updates/s", 0: "Whole run" };

/** @param {HTMLElement} root  takes the keys @param {Playhead} head @param {HTMLElement} draw  opens the tools */
export function createTransport(root, head, draw) {
  const stopped = (/** @type {() => void} */ move) => () => {
    head.pause();
    move();
  };
  const toggle = () => (head.playing ? head.pause() : head.play());
  const speed = html("select", { "aria-label": "Speed", title: "Speed (keys + and −)" });
  const order = ["1", "3", "10", "60", "0"];
  speed.append(...order.map((value) => html("option", { value }, SPEEDS[/** @type {0} */ (+value)])));
  speed.onchange = () => (head.chosenSpeed = +speed.value);
  const faster = (/** @type {number} */ way) => () => {
    speed.value = order[speed.selectedIndex + way] ?? speed.value;
    head.chosenSpeed = +speed.value;
  };

  /** @type {Record<string, () => void>} */
  const keys = {
    " ": toggle,
    k: toggle,
    "+": faster(1),
    "-": faster(-1),
    Home: stopped(() => head.go(0)),
    End: stopped(() => head.go(head.end)),
    ArrowLeft: stopped(() => head.go(head.step - 1)),
    ArrowRight: stopped(() => head.go(head.step + 1)),
    "Shift ArrowLeft": stopped(() => head.byUpdate(-1)),
    "Shift ArrowRight": stopped(() => head.byUpdate(1)),
    PageUp: stopped(() => head.byEpoch(-1)),
    PageDown: stopped(() => head.byEpoch(1)),
  };
  root.tabIndex = -1;
  root.onkeydown = (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    const action = keys[event.shiftKey && event.key.startsWith("Arrow") ? `Shift ${event.key}` : event.key];
    const owned = target.matches(
      event.key === " " ? "button, summary, select, [type=checkbox]" : "select, [type=number]",
    );
    if (!action || owned || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  };

  /** @param {string} unit @param {string} back @param {string} on @param {string[]} hints */
  const stepper = (unit, back, on, hints) =>
    html(
      "span",
      { class: "lab-stepper" },
      button("‹", `Back one ${unit} (${hints[0]})`, keys[back]),
      html("span", {}, unit),
      button("›", `Forward one ${unit} (${hints[1]})`, keys[on]),
    );
  const byPoint = stepper("point", "ArrowLeft", "ArrowRight", ["←", "→"]);
  const byUpdate = stepper("update", "Shift ArrowLeft", "Shift ArrowRight", ["Shift ←", "Shift →"]);
  const byEpoch = stepper("epoch", "PageUp", "PageDown", ["Page Up", "Page Down"]);
  const play = html("button", {
    type: "button",
    class: "lab-play lab-primary",
    title: "Play or pause (Space)",
  });
  play.onclick = toggle;
  const scrubber = html("input", { type: "range", min: 0, "aria-label": "Place in the run" });
  scrubber.oninput = () => {
    const step = +scrubber.value;
    head.pause();
    head.go(step, true);
  };
  scrubber.onchange = () => head.go(+scrubber.value);
  const epoch = html("input", { type: "number", min: 0, "aria-label": "Go to epoch" });
  epoch.onchange = () => {
    const step = +epoch.value * head.timeline.scene.rows;
    head.pause();
    head.go(step);
  };

  const place = html("span");
  const fine = html(
    "div",
    { class: "lab-fine" },
    button("Start", "To the start (Home)", keys.Home),
    byEpoch,
    html("label", {}, "Epoch", epoch),
    speed,
  );
  const more = button("More", "More ways to move, and the speed", () => showFine(fine.hidden === true));
  /** @param {boolean} isWanted */
  function showFine(isWanted) {
    fine.hidden = !wish("fine", isWanted);
    more.ariaExpanded = `${isWanted}`;
  }
  showFine(wish("fine"));
  const where = html("span", { class: "lab-place" }, ...withTerms("Epoch"), place);
  const bar = { class: "lab-transport", role: "group", "aria-label": "Player" };
  const element = html("div", bar, play, scrubber, where, draw, more, fine);

  function show() {
    const { step, end, timeline } = head;
    const { rows } = timeline.scene;
    const [first, second] = rows <= FEW_ROWS ? [byPoint, byUpdate] : [byUpdate, byPoint];
    if (play.nextSibling !== first) {
      play.after(first);
      byEpoch.before(second);
    }
    const label = head.playing ? "Pause" : "Play";
    if (play.textContent !== label) play.textContent = label;
    const [now, point, all] = [timeline.epochOf(step), ((step - 1) % rows) + 1, rows].map((count) =>
      count.toLocaleString("en"),
    );
    place.textContent = step ? ` ${now}, point ${point} of ${all}` : " 0: the start";
    speed.value = `${head.speed}`;
    Object.assign(scrubber, { max: end, value: step, ariaValueText: where.textContent });
    scrubber.style.setProperty("--share", `${step / end}`);
    Object.assign(epoch, { max: timeline.epochOf(end), value: timeline.epochOf(step) });
  }
  return { element, show };
}
