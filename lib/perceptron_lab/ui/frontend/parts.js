// Views that are made of the player's parts.

import { createControls } from "../../player/frontend/controls.js";
import { showDiagram } from "../../player/frontend/diagram.js";
import { html } from "../../player/frontend/dom.js";
import { Live, touch } from "../../player/frontend/live.js";
import { create as createPlayer } from "../../player/frontend/player.js";
import { learnTerms } from "../../player/frontend/terms.js";
import { createVerdict } from "../../player/frontend/verdict.js";

/** @typedef {{panel: string, viewKey: string, heard: Record<string, number>}} FromPanel */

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

/** @param {HTMLElement} root @param {Send} send @returns {View<FromPanel & {controls: Control[]}>} */
export function controls(root, send) {
  const show = createControls(root, send);
  return { show: ({ controls, panel, heard, viewKey }) => show(controls, panel, heard[viewKey]) };
}

/** @param {HTMLElement} root @param {Send} send
 * @returns {View<FromPanel & {buttons: {title: string, on: boolean}[]}>} */
export function presets(root, send) {
  root.append(html("span", {}, "Try this"));
  return {
    show({ buttons, panel }) {
      const made = [...root.querySelectorAll("button")];
      for (const extra of made.slice(buttons.length)) extra.remove();
      buttons.forEach(({ title, on }, at) => {
        const button = made[at] ?? root.appendChild(html("button", { type: "button" }));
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
