// The Share button. It reports the player's step, or −1 at the end of the run.

import { button } from "./dom.js";

/** @param {HTMLElement} root @param {Send} send @returns {View<object>} */
export function create(root, send) {
  root.append(
    button("Share", "Share a link to what you see", () => {
      const { step, visits } =
        /** @type {HTMLElement | null} */ (document.querySelector(".lab-player"))?.dataset ?? {};
      send({ kind: "share", step: step === visits ? -1 : Number(step) });
    }),
  );
  return { show() {} };
}
