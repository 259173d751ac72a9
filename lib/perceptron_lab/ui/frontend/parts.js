// Views that are made of the player's parts.

import { createControls } from "../../player/frontend/controls.js";
import { showDiagram } from "../../player/frontend/diagram.js";
import { html } from "../../player/frontend/dom.js";
import { Live, touch } from "../../player/frontend/live.js";
import { create as createPlayer } from "../../player/frontend/player.js";
import { learnTerms } from "../../player/frontend/terms.js";
import { createVerdict } from "../../player/frontend/verdict.js";

/** @typedef {{controls: Control[], buttons: {title: string, on: boolean}[], panel: string, viewKey: string, heard: Record<string, number>}} FromPanel */

/** The player, as tall as the rest of the first screen. @param {HTMLElement} root @param {Send} send */
export function player(root, send) {
  const view = createPlayer(root, send);
  const page = /** @type {HTMLElement} */ (root.closest("[data-testid=stMain]"));
  const fit = () => {
    const above = root.getBoundingClientRect().top + page.scrollTop;
    if (root.isConnected) root.style.setProperty("--above", above < innerHeight / 2.5 ? `${above}px` : "");
  };
  const moving = new ResizeObserver(() => requestAnimationFrame(fit));
  moving.observe(page.firstElementChild ?? page);
  return {
    /** @param {Scene} scene */
    show(scene) {
      fit();
      view.show(scene);
    },
    close() {
      moving.disconnect();
      view.close?.();
    },
  };
}

/** Controls for some settings, and "try this" buttons after them.
 * @param {HTMLElement} root @param {Send} send @returns {View<FromPanel>} */
export function controls(root, send) {
  const show = createControls(root, send);
  const presets = html("div", { class: "lab-presets" }, html("span", {}, "Try this"));
  return {
    show({ controls, buttons, panel, heard, viewKey }) {
      show(controls, panel, heard[viewKey]);
      if (!buttons.length) presets.remove();
      else if (!presets.isConnected) root.append(presets);
      // A button stays the same element, or a click that has begun on it would be lost.
      const made = [...presets.querySelectorAll("button")];
      for (const extra of made.slice(buttons.length)) extra.remove();
      buttons.forEach(({ title, on }, at) => {
        const button = made[at] ?? presets.appendChild(html("button", { type: "button" }));
        if (button.textContent !== title) button.textContent = title;
        button.ariaPressed = `${on}`;
        button.onclick = () => touch(panel, "", send({ kind: "preset", title }));
      });
    },
  };
}

/** @typedef {{verdict: Verdict, glossary: Glossary, live: Sliders}} Ending */

/** @param {HTMLElement} root @param {Send} send @returns {View<Ending>} */
export function verdict(root, send) {
  const strip = createVerdict(send);
  const show = (/** @type {Ending} */ { verdict, live }) => strip.show(verdict, live.panel);
  const live = new Live(send, show);
  root.append(strip.element);
  return {
    show(message) {
      learnTerms(message.glossary);
      show(live.load(message));
    },
    close: () => live.close(),
  };
}

/** @param {HTMLElement} root @returns {View<Wiring>} */
export function diagram(root) {
  return { show: (wiring) => showDiagram(root, wiring) };
}
