// Many people double-click everything. The second click would undo the first, or hit what took its place.

/** Controls that are made to be pressed again and again. */
const STEPPERS = ".lab-stepper, .modebar, [data-testid^=stNumberInputStep]";
const NEAR = 10; // pixels
const DOUBLE_TAP_MS = 350; // not every phone counts taps in `detail`

export function countDoubleClicksOnce() {
  /** @type {MouseEvent | null} */
  let first = null;
  /** @type {PointerEvent | undefined} */
  let press;

  /** @param {MouseEvent} click */
  const isSecond = (click) =>
    first !== null &&
    (click.detail > 1 ||
      (press?.pointerType === "touch" && click.timeStamp - first.timeStamp < DOUBLE_TAP_MS)) &&
    Math.hypot(click.clientX - first.clientX, click.clientY - first.clientY) < NEAR;

  /** @param {MouseEvent} click */
  function onClick(click) {
    const target = /** @type {Element} */ (click.target);
    // A key makes a click with no count, and a label passes its own click on to its box.
    if (!click.detail || (target.matches("label input") && target !== press?.target)) return;
    const second = isSecond(click) && !target.closest(STEPPERS);
    first = second ? null : click;
    if (!second) return;
    click.preventDefault();
    click.stopImmediatePropagation();
    // Some of Streamlit's controls make a click of their own if a press ends without one.
    document.dispatchEvent(new PointerEvent("pointercancel"));
  }

  addEventListener("pointerdown", (event) => (press = event), true);
  addEventListener("click", onClick, true);
}
