// A link, and a button that copies it. The button first waits for Python to hear of the click, since
// the link on the screen may lack what was typed or chosen just before.

import { fill, html } from "../../player/frontend/dom.js";

/** @typedef {{link: string, here: string, click: number}} Message */

/** @param {HTMLElement} root @param {Send} send @returns {View<Message>} */
export function create(root, send) {
  const button = html("button", { type: "button" }, "Copy link");
  const [said, text] = [html("p", { role: "status" }), html("code", { tabindex: 0 })];
  root.append(button, said, text);
  /** @type {Message} */
  let message;
  let isOpen = true;

  // A timer, because Safari lets only timers act on a click later on. All browsers limit that time.
  /** @param {number} asked @param {() => void} act */
  function once(asked, act) {
    if (root.isConnected && message.click >= asked) act();
    else if (isOpen) setTimeout(once, 20, asked, act);
  }

  function copySelected() {
    getSelection()?.selectAllChildren(text);
    const copied = document.execCommand("copy");
    fill(said, copied ? "Copied." : "The browser would not copy it. Copy the selected text.");
  }

  button.onclick = () => {
    button.focus(); // a box gives up its text when it loses the focus, and Safari would not move it
    fill(said, "Copying…");
    const asked = Date.now();
    send({ kind: "copy", click: asked });
    // Plain http has no navigator.clipboard. Where there is one, it waits as long as it takes.
    if (!navigator.clipboard || !window.ClipboardItem) return once(asked, copySelected);
    const type = "text/plain";
    const link = new Promise((give) => once(asked, () => give(new Blob([message.link], { type }))));
    navigator.clipboard.write([new ClipboardItem({ [type]: link })]).then(
      () => fill(said, "Copied."),
      () => once(asked, copySelected),
    );
  };
  return {
    show(latest) {
      if (!message && latest.here !== address()) send({ kind: "address", address: address() });
      if (latest.link !== message?.link) {
        fill(text, latest.link);
        if (said.textContent !== "Copying…") fill(said);
      }
      message = latest;
    },
    close() {
      isOpen = false;
    },
  };
}

/** As in the address bar. Community Cloud shows the app in a frame, which has another. */
function address() {
  const { origin, pathname } = (window.frameElement ? window.parent : window).location;
  return origin + pathname.replace(/\/$/, "");
}
