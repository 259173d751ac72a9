// All the views, by name, and the start of the app's scripts.

import { html } from "../../player/frontend/dom.js";
import { takePlotlyFrom } from "../../player/frontend/plot.js";
import { create as chart } from "./chart.js";
import { create as download } from "./download.js";
import { create as keeper } from "./keeper.js";
import { create as link } from "./link.js";
import { create as misread } from "./misread.js";
import { mount } from "./mount.js";
import { controls, diagram, player, verdict } from "./parts.js";
import { create as pictures } from "./pictures.js";
import { addressOf } from "./reconnect.js";
import { create as saving } from "./saving.js";
import { create as storage } from "./storage.js";
import { create as tab } from "./tab.js";
import { create as top } from "./top.js";

/** @type {Record<string, (root: HTMLElement, send: Send) => View<any>>} */
const VIEWS = {
  chart,
  controls,
  diagram,
  download,
  keeper,
  link,
  misread,
  pictures,
  player,
  saving,
  storage,
  tab,
  top,
  verdict,
};

/** @param {{version: string, styles: string, plotly: string}} app */
export function start({ version, styles, plotly }) {
  document.head.append(html("style", {}, styles));
  takePlotlyFrom(addressOf(plotly));
  window.perceptronLab = { version, mount: (component) => mount(component, VIEWS) };
  dispatchEvent(new Event("perceptron-lab"));
}
