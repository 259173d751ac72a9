// Pictures that were misread, each beside all its scores.

import { fill, html } from "../../player/frontend/dom.js";
import { Pixels } from "./pixels.js";

/** @typedef {{pixels: Numbers, truth: number, read: number, scores: Numbers, texts: string[]}} Card
 * @typedef {{classes: string[], side: number, full: number, cards: Card[]}} Misread */

/** Bars run left or right from where a score is 0. @param {Card} card @param {string[]} classes */
function scoreTable({ truth, read, scores, texts }, classes) {
  const low = Math.min(0, ...scores);
  const unit = 100 / (Math.max(0, ...scores) - low || 1);
  const rows = classes.map((name, k) => {
    const [kind, mark] = k === truth ? ["lab-true", " ✓"] : k === read ? ["lab-read", " ✗"] : ["", ""];
    const style = `margin-left:${(Math.min(0, scores[k]) - low) * unit}%;width:${Math.abs(scores[k]) * unit}%`;
    const cells = [html("td", {}, html("div", { style })), html("td", {}, texts[k])];
    return html("tr", { class: kind }, html("th", { scope: "row" }, name + mark), ...cells);
  });
  return html("table", { "aria-label": "The score for each digit" }, ...rows);
}

/** @param {HTMLElement} root @returns {View<Misread>} */
export function create(root) {
  root.dataset.picture = "";
  return {
    show({ classes, side, full, cards }) {
      const figures = cards.map((card) => {
        const picture = new Pixels(side, `A handwritten ${classes[card.truth]}`).paint(card.pixels, full);
        const words = `True: ${classes[card.truth]}\nRead as: ${classes[card.read]}`;
        return html("figure", {}, html("figcaption", {}, picture, words), scoreTable(card, classes));
      });
      fill(root, ...figures);
    },
  };
}
