// The picture: the points, the boundary, the update, and the words beneath them.

import { arrowMarks } from "./arrows.js";
import { boundaryMarks, hasBoundary, placeOf, pointMarks } from "./boundary.js";
import { text } from "./digits.js";
import { html } from "./dom.js";
import { Gestures } from "./gestures.js";
import { countOfWrong, showLegend } from "./legend.js";
import { MarkedPlot } from "./overlay.js";
import { isCurved } from "./regions.js";
import { tell } from "./terms.js";

/** @param {Send} send @param {() => void} redraw */
export function createPicture(send, redraw) {
  const plot = new MarkedPlot();
  const gestures = new Gestures(plot, send, redraw);
  const status = html("p", { class: "lab-status" });
  const legend = html("p", { class: "lab-legend" });
  const element = html("div", { class: "lab-picture", "data-picture": "" }, status, plot.element, legend);
  let pointsDrawn = "";
  /** @type {{scene: Scene, frame: Frame} | undefined} */
  let shown;
  plot.onMove = redraw;

  /** @param {PointerEvent} event */
  function describePoint({ clientX, clientY, buttons, pointerType }) {
    const view = plot.view;
    if (!shown || !view || (buttons && pointerType !== "touch") || gestures.tool !== "zoom") return;
    const { scene, frame } = shown;
    const { left, top } = plot.layer.getBoundingClientRect();
    const away = Array.from(scene.points.classes, (_, point) => {
      const [x, y] = view.toPixels(placeOf(scene, frame, point));
      return Math.hypot(left + x - clientX, top + y - clientY);
    });
    const point = away.indexOf(Math.min(...away));
    const place = placeOf(scene, frame, point).slice(0, scene.neuron.columns).map(text).join(", ");
    const kind =
      scene.classes[scene.points.classes[point]].name + (point < scene.points.training ? "" : ", test");
    tell(away[point] < scene.points.size ? `(${place}): ${kind}` : "", new DOMRect(clientX, clientY - 8));
  }
  plot.element.onpointermove = plot.element.onpointerup = describePoint;

  return {
    element,
    legend,
    plot,
    gestures,

    /** While the tools are out, the axes hold still and leave room to draw. @param {Scene} scene */
    plan(scene) {
      const { field, room } = scene;
      const axes = gestures.isOut && room ? { ...scene.axes, ...room } : scene.axes;
      const fence = (/** @type {"xaxis" | "yaxis"} */ name, /** @type {Numbers} */ grid) => ({
        [name]: { ...axes.layout[name], minallowed: grid[0], maxallowed: grid[grid.length - 1] },
      });
      const isFenced = field && isCurved(field);
      plot.plan(
        isFenced ? { ...axes, layout: { ...fence("xaxis", field.x), ...fence("yaxis", field.y) } } : axes,
      );
    },

    /** @param {Scene} scene @param {Moment} moment @param {string} amount  of the point that was added
     * @param {boolean} tells  whether the run's end may be given away */
    show(scene, moment, amount, tells) {
      const view = plot.view;
      if (!view) return;
      const { frame } = moment;
      const canvas = { ...view, ink: plot.ink, paper: plot.paper, zoom: plot.zoom };
      const points = JSON.stringify([scene.dataId, view, canvas.paper, canvas.zoom]);
      if (points !== pointsDrawn || frame.across) plot.mark(pointMarks(scene, frame, canvas), plot.under);
      [pointsDrawn, shown] = [points, { scene, frame }];

      const own = [
        ...boundaryMarks(scene, moment, canvas, tells),
        ...arrowMarks(scene, moment, canvas, amount),
      ];
      const { marks, status: held } = gestures.decorate(own, frame, canvas.zoom);
      plot.mark(marks);
      showLegend(legend, scene, marks);
      const line = marks.find((mark) => mark.name === "line");
      let remark = "";
      if (moment.isKept) remark = `, with the ${scene.kept?.name} weights`;
      else if (line && scene.field && !hasBoundary(frame.values[0])) remark = ". There is no boundary yet";
      else if (line && !line.paths?.flat().length) remark = ". The boundary is out of view";
      status.textContent = held ?? countOfWrong(scene, frame.wrong) + remark;
      plot.element.ariaLabel = `The points and the decision boundary. ${status.textContent}.`;
    },
  };
}
