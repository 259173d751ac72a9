// The meaning behind a word: the glossary's terms in a text, and the note that pops up for them.

import { html } from "./dom.js";

/** @type {Glossary} */
let glossary = [];
/** One group for each term. @type {RegExp | null} */
let finder = null;
const note = html("div", { class: "lab lab-meaning", role: "tooltip", hidden: "" });

/** @param {Glossary} terms */
export function learnTerms(terms) {
  if (glossary.length) return;
  glossary = terms.toSorted((a, b) => b[0].length - a[0].length); // "weight vector" before "weight"
  const groups = glossary.map(([term, pattern], at) => `(?<t${at}>${pattern || term})`);
  finder = new RegExp(`\\b(?:${groups.join("|")})\\w*`, "gi");
}

/** The text, with each term's first use marked. What is in “quotes” is a name, and no term.
 * @param {string} text @param {Set<number>} seen  terms that are marked already @returns {(Node | string)[]} */
export function withTerms(text, seen = new Set()) {
  /** @type {(Node | string)[]} */
  const parts = [];
  let from = 0;
  const unquoted = text.replace(/“[^”]*”/g, (name) => " ".repeat(name.length));
  for (const { 0: word, index, groups = {} } of finder ? unquoted.matchAll(finder) : []) {
    const at = glossary.findIndex((_, term) => groups[`t${term}`]);
    if (seen.has(at)) continue;
    seen.add(at);
    const meaning = `${glossary[at][0]}: ${glossary[at][2]}`;
    parts.push(text.slice(from, index), html("span", { "data-meaning": meaning }, word));
    from = index + word.length;
  }
  return [...parts, text.slice(from)];
}

/** The attribute that puts the first term of a text behind an element. @param {string} text */
export function meaningOf(text) {
  const meaning = withTerms(text).find((part) => part instanceof HTMLElement)?.dataset.meaning;
  return { "data-meaning": meaning ?? "" };
}

/** Shows words above a place on the screen. No words take the note away.
 * @param {string} words @param {DOMRect} place @param {Element} [near]  lends its colours */
export function tell(words, place, near = document.querySelector(".lab") ?? document.body) {
  note.hidden = !words;
  if (!words) return;
  note.textContent = words;
  const theme = getComputedStyle(near);
  for (const name of ["--ink", "--paper", "--border"])
    note.style.setProperty(name, theme.getPropertyValue(name));
  note.style.fontFamily = theme.fontFamily;
  if (!note.isConnected) (document.querySelector("main, [role=main]") ?? document.body).append(note);
  const { offsetWidth: width, offsetHeight: height } = note;
  const left = Math.max(4, Math.min(place.left, document.documentElement.clientWidth - width - 4));
  const top = place.top > height + 8 ? place.top - height - 4 : place.bottom + 4;
  note.style.translate = `${left}px ${top}px`;
}

/** @param {Element | null | undefined} word */
export const explain = (word) =>
  tell(
    word?.getAttribute("data-meaning") ?? "",
    word?.getBoundingClientRect() ?? new DOMRect(),
    word ?? undefined,
  );

// A touch makes these events too. A key or a scroll takes the note away.
addEventListener("pointerover", ({ target }) =>
  explain(/** @type {Element} */ (target).closest?.("[data-meaning]")),
);
for (const name of ["keydown", "scroll", "input"]) addEventListener(name, () => explain(null), true);
