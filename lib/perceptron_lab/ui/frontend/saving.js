// Buttons that save the first picture on the page.

import { button } from "../../player/frontend/dom.js";
import { PICTURE, savePicture } from "../../player/frontend/snapshot.js";

/** @param {HTMLElement} root @returns {View<object>} */
export function create(root) {
  for (const format of /** @type {const} */ (["png", "svg"])) {
    const save = () => {
      const first = document.querySelector(PICTURE);
      if (first) savePicture(first, format);
    };
    const name = format.toUpperCase();
    root.append(button(name, `First chart as ${name}`, save), " ");
  }
  return { show() {} };
}
