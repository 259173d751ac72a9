// A chart that Python has finished.

import { button } from "../../player/frontend/dom.js";
import { isTouch, Plot } from "../../player/frontend/plot.js";

/** @param {HTMLElement} root @returns {View<Figure & {alt: string, height: number}>} */
export function create(root) {
  const plot = new Plot();
  // A 3D chart takes every touch, so on a touch screen it holds still until it is asked for.
  const turn = button("Turn by touch", "Turn by touch", () => {
    turn.ariaPressed = `${!root.classList.toggle("lab-still")}`;
  });
  root.append(plot.element);
  return {
    show({ data, layout, alt, height }) {
      plot.element.style.height = `${height / 15}rem`;
      plot.element.ariaLabel = alt;
      if (layout.scene && isTouch() && !turn.isConnected) {
        root.append(turn);
        turn.click();
      }
      return plot.draw({ data, layout }, layout.scene ? { uirevision: "camera" } : {});
    },
    close: () => plot.close(),
  };
}
