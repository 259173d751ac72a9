// The MSE and update curves, with a cursor at the current step. A click jumps there.

import { fill, html } from "./dom.js";
import { Plot } from "./plot.js";
import { withTerms } from "./terms.js";

/** @param {(epoch: number) => void} jump */
export function createCurves(jump) {
  const plot = new Plot();
  const cursor = html("div", { class: "lab-cursor" });
  plot.element.append(cursor);
  const title = html("h2");
  const element = html("div", { class: "lab-curves", "data-picture": "" }, title, plot.element);
  const axis = () => plot.graph._fullLayout?.xaxis;
  let epoch = 0;

  // Plotly covers the page between press and release, so no click event would arrive.
  plot.element.onpointerdown = (event) => {
    if (!axis() || /** @type {Element} */ (event.target).closest(".modebar, .legend")) return;
    const go = () =>
      jump(
        Math.round(axis().p2d(event.clientX - plot.element.getBoundingClientRect().left - axis()._offset)),
      );
    if (event.pointerType === "mouse") go();
    else plot.element.onpointerup = go; // a swipe ends in a cancel instead
  };
  plot.onMove = () => {
    if (!axis()) return;
    const { t, h, l, w } = plot.graph._fullLayout._size;
    const left = axis()._offset + axis().d2p(epoch);
    cursor.style.cssText = `top:${t}px;height:${h}px;translate:${left}px;--rest:${l + w - left}px`;
  };

  return {
    element,
    plot,
    /** @param {Scene} scene */
    async draw(scene) {
      const mse = scene.curves.data[0].y;
      const [first, last] = [mse[0], mse[mse.length - 1]].map((value) => +value.toPrecision(3));
      plot.element.ariaLabel = `MSE and updates in each epoch. The training MSE goes from ${first} to ${last}.`;
      if (!title.firstChild) fill(title, ...withTerms("MSE and updates in each epoch"));
      const em = plot.typeSize;
      const margin = { r: 3.4 * em, t: (scene.curves.layout.showlegend ? 1.6 : 0.6) * em, b: 1.5 * em };
      await plot.draw(scene.curves, { dragmode: false, margin }, scene.runId);
      plot.onMove();
    },
    /** @param {number} now  in epochs @param {boolean} isHeldBack  covers what comes later */
    point(now, isHeldBack) {
      cursor.toggleAttribute("data-covers", isHeldBack);
      epoch = now;
      plot.onMove();
    },
  };
}
