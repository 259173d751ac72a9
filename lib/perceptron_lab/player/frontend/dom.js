// Builds elements. Strings always become text, never markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number>} Attributes */

/** @template {Element} T @param {T} element @param {Attributes} attributes @param {Child[]} children */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/** @template {keyof HTMLElementTagNameMap} K @param {K} tag @param {Attributes} attributes @param {Child[]} children */
export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

/** @template {keyof SVGElementTagNameMap} K @param {K} tag @param {Attributes} attributes @param {Child[]} children */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} text @param {string} title @param {() => void} action */
export function button(text, title, action) {
  const element = html("button", { type: "button", title, "aria-label": title }, text);
  element.onclick = action;
  return element;
}

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** Row `index` of a table stored row after row. @param {Numbers} flat @param {number} index @param {number} width */
export const rowOf = (flat, index, width) =>
  Array.from({ length: width }, (_, column) => flat[index * width + column]);

/** @param {Numbers} flat @param {number} index @returns {Point} */
export const pointOf = (flat, index) => [flat[2 * index], flat[2 * index + 1]];

/** Hands a file to the browser's downloads. @param {Blob} content @param {string} name */
export function saveFile(content, name) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const nextPaint = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

/** Whether this visitor likes a part to be open. With `isWanted`, that is noted for later visits.
 * @param {string} part @param {boolean} [isWanted] */
export function wish(part, isWanted) {
  try {
    if (isWanted !== undefined) localStorage.setItem(`perceptron-lab.${part}`, `${isWanted}`);
    return localStorage.getItem(`perceptron-lab.${part}`) === "true";
  } catch {
    return isWanted ?? false; // storage may be forbidden
  }
}
