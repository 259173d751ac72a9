// What holds on every page: Share, double clicks, Back, drafts, and settings that outlive the session.

import { button, html } from "../../player/frontend/dom.js";
import { countDoubleClicksOnce } from "./clicks.js";
import { keepDrafts } from "./drafts.js";
import { recall, remember } from "./kept.js";
import { addressOf, onReconnect } from "./reconnect.js";

/** @typedef {{page: string, written: string[], looks: Record<string, boolean>}} Message */

let loaded = false;

/** @param {HTMLElement} root @param {Send} send @returns {View<Message>} */
export function create(root, send) {
  const offerPages = () => send({ kind: "kept", pages: recall("pages") });
  const share = () => {
    const { step, visits } =
      /** @type {HTMLElement | null} */ (document.querySelector(".lab-player"))?.dataset ?? {};
    send({ kind: "share", step: step && step === visits ? -1 : Number(step) });
  };
  // A phone folds the navigation away, so there the way to the lessons stands beside Share.
  const lessons = html("a", { href: addressOf("lessons") }, "Lessons");
  root.append(lessons, button("Share", "Share a link to what you see", share));
  if (!loaded) {
    loaded = true;
    countDoubleClicksOnce();
    keepDrafts();
    keepDecimalCommas();
    keepOneEntryAPage();
    if (Object.values(recall("pages")).flat().some(Boolean)) offerPages();
  }
  return {
    show({ page, written, looks }) {
      for (const [look, on] of Object.entries(looks))
        document.documentElement.classList.toggle(`lab-${look}`, on);
      lessons.hidden = page === "lessons";
      remember("pages", { ...recall("pages"), [page]: written });
      showLink(written[0]);
    },
    // After a restart Streamlit reconnects, but does not run the page. This report does.
    close: onReconnect(offerPages),
  };
}

/** In the browser's own number boxes, Chromium in English would make 25 of 0,25. */
function keepDecimalCommas() {
  addEventListener("beforeinput", (event) => {
    if (/** @type {HTMLInputElement} */ (event.target).type !== "number" || event.data !== ",") return;
    event.preventDefault();
    document.execCommand("insertText", false, ".");
  });
}

/** Streamlit adds an entry to the history whenever the link changes, and has no option for it.
 * It can even do so before it has left the last page. So the address is left to `showLink`. */
function keepOneEntryAPage() {
  const push = history.pushState.bind(history);
  const page = (/** @type {string | URL} */ url) =>
    new URL(url, location.href).pathname.replace(/\/(playground)?$/, "");
  history.pushState = (state, title, url) => page(url ?? "") === page("") || push(state, title, url);
}

/** @param {string} query */
function showLink(query) {
  const address = new URL(location.href);
  const streamlits = [...address.searchParams].filter(([name]) => name.startsWith("embed"));
  address.search = [query, `${new URLSearchParams(streamlits)}`].filter(Boolean).join("&");
  if (address.href !== location.href) history.replaceState(history.state, "", address);
}
