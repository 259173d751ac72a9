// A button that saves a file. Python makes the file when it hears of the click, and by then it has
// taken whatever was typed before it.

import { html, saveFile } from "../../player/frontend/dom.js";
import { addressOf } from "./reconnect.js";

/** @typedef {{title: string, name: string, exists: boolean, address: string | null, click: number}} Message */

/** When each file was asked for. Kept here, because what was typed may move the button, which
 * gives it a new view. @type {Map<string, number>} */
const wanted = new Map();
const MOST_TRIES = 5;

/** @param {HTMLElement} root @param {Send} send @returns {View<Message>} */
export function create(root, send) {
  const [button, said] = [html("button", { type: "button" }), html("p", { role: "status" })];
  root.append(button, said);
  let name = "";
  let tries = 0;

  function ask() {
    wanted.set(name, Date.now());
    button.ariaBusy = "true";
    send({ kind: "download", click: wanted.get(name) });
  }

  button.onclick = ({ detail: clicks }) => {
    button.focus(); // a box gives up its text when it loses the focus, and Safari would not move it
    said.textContent = "";
    tries = 0;
    if (clicks < 2) ask();
  };
  return {
    async show(message) {
      const { title, exists, address, click } = message;
      name = root.dataset.file = message.name;
      if (!button.textContent) button.textContent = title;
      if (click !== wanted.get(name)) return;
      wanted.delete(name);
      if (!address || !(await saved(address, name))) {
        // A later run may have overtaken the one with the file, or have let the file go.
        if (exists && ++tries < MOST_TRIES) return ask();
        said.textContent = "Nothing was saved.";
      }
      button.ariaBusy = "false";
    },
    close() {
      if (!document.querySelector(`[data-file="${name}"]`)) wanted.delete(name);
    },
  };
}

/** @param {string} address below the app's root @param {string} name */
async function saved(address, name) {
  const response = await fetch(addressOf(address)).catch(() => null);
  const content = response?.ok && (await response.blob().catch(() => null));
  if (!content) return false;
  saveFile(content, name);
  return true;
}
