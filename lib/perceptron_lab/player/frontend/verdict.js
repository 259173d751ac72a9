// The verdict on the run's end, and the button that acts on it.

import { fill, html } from "./dom.js";
import { touch } from "./live.js";
import { withTerms } from "./terms.js";

/** @param {Send} send */
export function createVerdict(send) {
  const words = html("div");
  const button = html("button", { type: "button", class: "lab-primary", hidden: "" });
  const switches = html("span");
  const element = html("section", { class: "lab-ending", "aria-label": "Verdict" }, words, button, switches);
  let shown = "";

  return {
    element,
    switches,
    /** @param {Verdict | null | undefined} verdict  null while it is being worked out @param {string} panel */
    show(verdict, panel, isHeldBack = false) {
      if (shown === JSON.stringify([verdict, isHeldBack])) return;
      shown = JSON.stringify([verdict, isHeldBack]);
      element.hidden = verdict === undefined;
      button.hidden = isHeldBack || !verdict?.button;
      button.textContent = verdict?.button ?? "";
      button.onclick = () => touch(panel, "", send({ kind: "cure" }));
      switches.hidden = isHeldBack;
      const when = html("small", {}, "How the run ends");
      if (isHeldBack || !verdict) {
        const wait = isHeldBack ? "Play to the end to find out. What do you expect?" : "Checking…";
        return fill(words, html("p", {}, when, wait));
      }
      const { headline, detail, tone, summary, evidence } = verdict;
      const seen = new Set();
      const lead = html("strong", { "data-tone": tone }, ...withTerms(headline, seen));
      const more = [summary, evidence].map((text) => text && html("p", {}, ...withTerms(text, seen)));
      fill(words, html("p", {}, when, lead, " ", ...withTerms(detail, seen)), ...more);
    },
  };
}
