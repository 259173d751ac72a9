// Reports taps and drags on the picture. Python decides what comes of them.

import { flipsAt, hasBoundary, shading, wrongRings } from "./boundary.js";
import { button, clamp, fill, html, pointOf } from "./dom.js";
import { countOfWrong } from "./legend.js";
import { cutByLine, isCurved, lineOf, straightRegions } from "./regions.js";

/** @typedef {import("./overlay.js").MarkedPlot} MarkedPlot */
/** @typedef {import("./overlay.js").Mark} Mark */
/** @typedef {"zoom" | "negative" | "positive" | "move" | "erase" | "line"} Tool */

const REACH = 20; // pixels within which a press picks something up
const TAP = 8; // pixels that a tap may wander
const STILL = 2; // pixels within which a press is not a drag

/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export class Gestures {
  /** @type {Tool} */
  tool = "zoom";
  toolbar = html("div", { class: "lab-tools", role: "group", "aria-label": "Edit the picture" });
  opener = button("Draw", "Draw: show the tools that change the picture", () => {
    this.isOut = !this.isOut;
    this.tool = "negative"; // whoever presses Draw expects the next click to draw
    if (this.scene) this.load(this.scene);
    this.onToggle();
  });
  isOut = false;
  onToggle = () => {};
  /** What is being dragged, or was just dropped. @type {{point?: Point, line?: Point[]} | null} */
  held = null;
  /** @type {Scene | null} */
  scene = null;
  /** The two handles of the line, with the firing side on the left. @type {Point[]} */
  handles = [];
  /** @type {Map<Tool, HTMLButtonElement>} */
  buttons = new Map();

  /** @param {MarkedPlot} plot @param {Send} send @param {() => void} redraw */
  constructor(plot, send, redraw) {
    this.plot = plot;
    this.send = send;
    this.redraw = redraw;
    this.undo = button("Undo", "Undo", () => send({ kind: "undo" }));
    plot.layer.onpointerdown = (event) => this.press(event);
    // A finger that holds something must not scroll; any other swipe does.
    plot.layer.addEventListener("touchmove", (event) => this.held && event.preventDefault(), {
      passive: false,
    });
  }

  /** @param {Scene} scene */
  load(scene) {
    const names = (/** @type {Scene | null} */ of) => of?.classes.map(({ name }) => name) ?? [];
    const renamed = names(scene).join() !== names(this.scene).join();
    if (scene.editing?.out && !this.scene?.editing?.out) [this.isOut, this.tool] = [true, "negative"];
    this.scene = scene;
    if (!this.plot.layer.onpointerup) this.held = null;
    this.opener.hidden = !scene.editing;
    this.opener.ariaExpanded = `${this.isOut}`;
    this.toolbar.hidden = !scene.editing || !this.isOut;
    this.undo.disabled = !scene.editing?.canUndo;
    if (renamed) {
      /** @type {[Tool, string, string][]} */
      const tools = [
        ["zoom", "Look", "Look: drag to zoom"],
        ["negative", `+ ■ ${names(scene)[0]}`, `Add points of class ${names(scene)[0]}`],
        ["positive", `+ ● ${names(scene)[1]}`, `Add points of class ${names(scene)[1]}`],
        ["move", "Move", "Move a point"],
        ["erase", "Erase", "Erase a point"],
        ["line", "Drag line", "Drag line: set the starting weights"],
      ];
      this.buttons = new Map(
        tools.map(([tool, text, title]) => [tool, button(text, title, () => this.choose(tool))]),
      );
      fill(this.toolbar, ...this.buttons.values(), this.undo);
    }
    for (const [tool, element] of this.buttons)
      element.hidden = tool !== "zoom" && !scene.editing?.tools.includes(tool === "line" ? tool : "points");
    const straight = scene.field && !isCurved(scene.field) && scene.neuron.hasBias;
    const line = /** @type {HTMLButtonElement} */ (this.buttons.get("line"));
    line.disabled = !straight;
    line.title = straight ? `${line.ariaLabel}` : "Only a straight line with a bias can be dragged";
    const isGone = this.toolbar.hidden || this.buttons.get(this.tool)?.matches("[hidden], :disabled");
    this.choose(isGone ? "zoom" : this.tool, false);
  }

  /** @param {Tool} tool */
  choose(tool, redraw = true) {
    this.tool = tool;
    this.plot.layer.dataset.tool = tool;
    for (const [name, element] of this.buttons) element.ariaPressed = `${name === tool}`;
    if (redraw) this.redraw();
  }

  /** @param {PointerEvent} down */
  press(down) {
    const { scene, plot, tool } = this;
    const view = plot.view;
    if (!scene || !view || !down.isPrimary || down.button) return;
    /** @param {MouseEvent} event @returns {Point} */
    const pixel = (event) => {
      const { left, top, width, height } = plot.layer.getBoundingClientRect();
      return [clamp(event.clientX - left, 0, width), clamp(event.clientY - top, 0, height)];
    };
    const start = pixel(down);
    const away = (/** @type {Point} */ point) => distance(view.toPixels(point), start);
    const points = Array.from(scene.points.classes, (_, point) => pointOf(scene.points.xy, point));
    const nearest = points.reduce((best, point) => (away(point) <= away(best) ? point : best));
    const picked = away(nearest) < REACH ? nearest : null;
    const handles = this.handles;
    const handle = handles.findIndex((point) => away(point) < REACH);

    if (tool === "move" && picked) this.held = { point: picked };
    else if (tool === "line" && (handle >= 0 || offLine(start, handles.map(view.toPixels)) < REACH))
      this.held = { line: handles };
    else this.held = null;

    const layer = plot.layer;
    const release = () => (layer.onpointermove = layer.onpointerup = layer.onpointercancel = null);
    layer.setPointerCapture(down.pointerId);
    layer.onpointermove = (event) => {
      if (!this.held) return;
      const [from, to] = [view.toUnits(start), view.toUnits(pixel(event))];
      /** @param {Point} point @returns {Point} */
      const shifted = ([x, y]) => [x + to[0] - from[0], y + to[1] - from[1]];
      if (this.held.line)
        this.held.line = handles.map((point, at) => (handle < 0 || at === handle ? shifted(point) : point));
      else this.held.point = to;
      this.redraw();
    };
    const drop = () => {
      release();
      this.held = null;
      this.redraw();
    };
    layer.onpointercancel = drop;
    layer.onpointerup = (event) => {
      if (!this.held || distance(start, pixel(event)) < STILL) return drop();
      release();
      if (this.held.line) this.send({ kind: "line", from: this.held.line[0], to: this.held.line[1] });
      else this.send({ kind: "move", at: picked, to: this.held.point });
    };
    // As a click, so that a double click counts once here too.
    layer.onclick = (event) => {
      if (distance(start, pixel(event)) >= TAP) return;
      if (tool === "erase" && picked) this.send({ kind: "erase", at: picked });
      else if (tool === "positive" || tool === "negative")
        this.send({ kind: "add", at: view.toUnits(start), positive: tool === "positive" });
    };
  }

  /** The picture's marks with the handles added, or a preview of the line in hand.
   * @param {Mark[]} marks @param {Frame} frame @param {number} zoom @returns {{marks: Mark[], status?: string}} */
  decorate(marks, frame, zoom) {
    const { scene, held, plot } = this;
    const view = plot.view;
    if (!scene?.field || !view) return { marks };
    if (held?.point)
      return {
        marks: [...marks, { name: "held", spots: [held.point], radius: 7, fill: plot.ink, opacity: 0.6 }],
      };
    if (this.tool !== "line") return { marks };
    this.handles =
      held?.line ??
      handlesOn(
        hasBoundary(frame.values[0]) ? lineOf(scene.field, frame.values[0], flipsAt(scene)) : null,
        view.corners,
      );
    const grips = { name: "handles", spots: this.handles, radius: 8, fill: plot.ink };
    if (!held) return { marks: [...marks, { name: "grip", paths: [this.handles], stroke: plot.ink }, grips] };

    const [[x0, y0], [x1, y1]] = this.handles;
    const [a, b, c] = [y0 - y1, x1 - x0, x0 * y1 - x1 * y0];
    const { edge, sides } = straightRegions([a, b, c], view.corners);
    const { xy, classes: positive } = scene.points;
    const wrong = Array.from(positive, (_, point) => point).filter(
      (point) => +(a * xy[2 * point] + b * xy[2 * point + 1] + c >= 0) !== positive[point],
    );
    return {
      marks: [
        ...shading(scene, sides),
        { name: "line", paths: edge, stroke: plot.ink, width: 2.2 },
        ...wrongRings(scene, null, wrong, zoom),
        grips,
      ],
      status: countOfWrong(scene, wrong),
    };
  }
}

/** Two places on a line; across the middle of the view if it is not in sight.
 * @param {number[] | null} line @param {Point[]} corners @returns {Point[]} */
function handlesOn(line, corners) {
  const { edge } = cutByLine(corners, line ?? [0, 0, 1]);
  if (!line || edge.length < 2) return handlesOn([0, 1, -(corners[0][1] + corners[2][1]) / 2], corners);
  const [[x0, y0], [x1, y1]] = edge;
  const firesLeft = line[0] * (y0 - y1) + line[1] * (x1 - x0) > 0;
  return (firesLeft ? [0.2, 0.8] : [0.8, 0.2]).map((share) => [
    x0 + share * (x1 - x0),
    y0 + share * (y1 - y0),
  ]);
}

/** @param {Point} point @param {Point[]} ends */
function offLine([x, y], [[x0, y0], [x1, y1]]) {
  return Math.abs((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)) / Math.hypot(x1 - x0, y1 - y0);
}
