// Saves a part of the page as a picture: its charts, drawings and words, each where it stands now.

import { html, saveFile, svg } from "./dom.js";

/** What is saved as one picture. A chart that has a key beside it is inside the first kind. */
export const PICTURE = "[data-picture], .lab-plot";
const MARGIN = 8;
const PNG_SCALE = 2;

/** @param {Element} element @param {"png" | "svg"} format */
export async function savePicture(element, format) {
  const style = getComputedStyle(element);
  const { left, top, width, height } = element.getBoundingClientRect();
  const size = { width: Math.ceil(width) + 2 * MARGIN, height: Math.ceil(height) + 2 * MARGIN };
  const corner = { x: left - MARGIN, y: top - MARGIN };
  const picture = svg(
    "svg",
    {
      ...size,
      viewBox: `${corner.x} ${corner.y} ${size.width} ${size.height}`,
      color: style.color,
      "font-family": style.fontFamily,
    },
    svg("rect", { ...corner, ...size, fill: style.getPropertyValue("--paper") }),
    ...(await Promise.all(copies(element))),
  );
  const text = new XMLSerializer().serializeToString(picture);
  const file = format === "svg" ? new Blob([text], { type: "image/svg+xml" }) : await asPng(text, size);
  saveFile(file, `perceptron.${format}`);
}

/** SVG for a node and all inside it. All is measured at once, since the player may be moving.
 * @param {Node} node @returns {(Element | Promise<Element>)[]} */
function copies(node) {
  if (node instanceof Text) return lines(node);
  if (!(node instanceof Element) || node.matches(".lab-cursor")) return [];
  const { x, y, width, height } = node.getBoundingClientRect();
  if (node.matches(".lab-graph")) return [chart(node).then((copy) => svg("svg", { x, y }, copy))];

  const box = { x, y, width, height };
  const style = getComputedStyle(node);
  const stroke = parseFloat(style.borderTopWidth) ? style.borderTopColor : "none";
  const fill = style.backgroundColor === "rgba(0, 0, 0, 0)" ? "none" : style.backgroundColor;
  const ground = fill === "none" && stroke === "none" ? [] : [svg("rect", { ...box, fill, stroke })];
  if (!(node instanceof SVGElement)) return [...ground, ...[...node.childNodes].flatMap(copies)];
  const viewBox = node.getAttribute("viewBox") ?? `0 0 ${width} ${height}`;
  const shapes = [...node.children].map((shape) => shape.cloneNode(true));
  return [...ground, svg("svg", { ...box, viewBox }, ...shapes)];
}

/** @param {any} graph */
async function chart(graph) {
  const { width, height } = graph.layout;
  const text = await window.Plotly.toImage(graph, { format: "svg", width, height, imageDataOnly: true });
  const copy = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  copy.querySelector(".legend [clip-path]")?.removeAttribute("clip-path"); // a wider font needs the room
  return copy;
}

/** Each line keeps its width, because a saved picture may be shown in another font. @param {Text} node */
function lines(node) {
  const { fontSize, fontWeight } = getComputedStyle(/** @type {Element} */ (node.parentElement));
  /** @type {Range[]} */
  const ranges = [];
  for (const { 0: word, index } of node.data.matchAll(/\S+/g)) {
    const next = new Range();
    next.setStart(node, index);
    next.setEnd(node, index + word.length);
    const line = ranges.at(-1);
    if (line && Math.abs(boxOf(line).top - boxOf(next).top) < 3) line.setEnd(node, next.endOffset);
    else ranges.push(next);
  }
  const type = { fill: "currentColor", "font-size": fontSize, "font-weight": fontWeight };
  return ranges.map((line) => {
    const { x, y, width, height } = boxOf(line);
    const place = { x, y: y + 0.75 * height, textLength: width, lengthAdjust: "spacingAndGlyphs" };
    return svg("text", { ...place, ...type }, `${line}`);
  });
}

/** After a line break, WebKit adds an empty box on the line above. @param {Range} range */
const boxOf = (range) => [...range.getClientRects()].find((box) => box.width) ?? new DOMRect();

/** @param {string} text @param {{width: number, height: number}} size @returns {Promise<Blob>} */
async function asPng(text, { width, height }) {
  const image = html("img", { src: `data:image/svg+xml,${encodeURIComponent(text)}` });
  await image.decode();
  const canvas = html("canvas", { width: PNG_SCALE * width, height: PNG_SCALE * height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((done) => canvas.toBlob((blob) => done(/** @type {Blob} */ (blob))));
}
