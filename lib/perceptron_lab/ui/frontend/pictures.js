// Each class's weights as a picture, at moments of training that Python has chosen.

import { button, fill, html, rowOf } from "../../player/frontend/dom.js";
import { Live } from "../../player/frontend/live.js";
import { Pixels } from "./pixels.js";

const FRAME_MS = 450;

/** @typedef {{values: Numbers, full: number}} Shades one picture after another
 * @typedef {{id: number, classes: string[], side: number, colours: string[], shades: Shades, averages: Shades, captions: string[], scales: string[], live: Sliders}} Film */

/** @param {HTMLElement} root @param {Send} send @returns {View<Film>} */
export function create(root, send) {
  /** @type {Film | undefined} */
  let film;
  /** @type {Pixels[]} */
  let pictures = [];
  /** @type {HTMLElement[]} */
  let scales = [];
  let timer = 0;

  const gallery = html("div", { class: "lab-gallery" });
  const status = html("p", { class: "lab-status" });
  const slider = html("input", { type: "range", min: 0, "aria-label": "Moment of training" });
  const play = button("Play", "Play", () => playing(!timer));
  play.classList.add("lab-play", "lab-primary");
  const key = html(
    "p",
    {},
    "Blue is a positive weight. Orange, marked −, is a negative one. Full colour is the ± number.",
  );
  root.append(
    html("div", { class: "lab-transport" }, play, slider),
    html("div", { "data-picture": "" }, status, gallery, key),
  );
  const atEnd = () => slider.value === slider.max;

  /** @param {number} moment */
  function goTo(moment) {
    if (!film) return;
    slider.value = `${moment}`;
    slider.style.setProperty("--share", `${moment / +slider.max}`);
    status.textContent = slider.ariaValueText = film.captions[moment];
    for (const [index, picture] of pictures.entries()) {
      const place = moment * pictures.length + index;
      picture.paint(rowOf(film.shades.values, place, film.side ** 2), film.shades.full, film.colours);
      scales[index].textContent = film.scales[place];
    }
  }

  /** @param {boolean} on */
  function playing(on) {
    clearInterval(timer);
    if (on && atEnd()) goTo(0);
    timer = on ? setInterval(advance, FRAME_MS) : 0;
    play.textContent = play.title = play.ariaLabel = on ? "Pause" : "Play";
  }

  function advance() {
    goTo(slider.valueAsNumber + 1);
    if (atEnd()) playing(false);
  }

  slider.oninput = () => {
    playing(false);
    goTo(slider.valueAsNumber);
  };

  /** @param {Film} next */
  function show(next) {
    const same = film?.id === next.id;
    film = next;
    const { classes, side, averages, captions } = next;
    pictures = classes.map((name) => new Pixels(side, `The weights of the neuron for ${name}`));
    scales = classes.map(() => html("small"));
    const figures = classes.map((name, index) => {
      const average = new Pixels(side, `The average ${name}`);
      average.paint(rowOf(averages.values, index, side ** 2), averages.full);
      const caption = html("figcaption", {}, name, average.element, scales[index]);
      return html("figure", {}, caption, pictures[index].element);
    });
    fill(gallery, ...figures);
    slider.max = `${captions.length - 1}`;
    if (!same) playing(false);
    goTo(same ? slider.valueAsNumber : captions.length - 1);
  }

  const live = new Live(send, show);
  return {
    show: (message) => show(live.load(message)),
    close() {
      playing(false);
      live.close();
    },
  };
}
