// The player: several views of one moment of a run. It holds no learning rule.

import { showArithmetic } from "./arithmetic.js";
import { boundaryMarks, hasBoundary } from "./boundary.js";
import { createCurves } from "./curves.js";
import { showDiagram, wiringOf } from "./diagram.js";
import { html } from "./dom.js";
import { Gestures } from "./gestures.js";
import { countOfWrong, showLegend } from "./legend.js";
import { MarkedPlot } from "./overlay.js";
import { Playhead } from "./playhead.js";
import { createTable } from "./table.js";
import { Timeline } from "./timeline.js";
import { createTransport } from "./transport.js";
import { createWeightSpace } from "./weightspace.js";

const nextPaint = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

/** @param {HTMLElement} root @param {Send} send @returns {View<Scene>} */
export function create(root, send) {
  /** @type {Playhead} */
  let head;
  /** @type {ReturnType<typeof createTransport>} */
  let transport;
  let lowerInSight = false;

  const jump = (/** @type {number} */ step) => {
    head.pause();
    head.go(step);
  };
  const picture = new MarkedPlot();
  const gestures = new Gestures(picture, send, redraw);
  const curves = createCurves((epoch) => jump(epoch * head.timeline.scene.rows));
  const weightSpace = createWeightSpace();
  const table = createTable(jump, redraw);
  const status = html("p", { class: "lab-status" });
  const legend = html("p", { class: "lab-legend" });
  const arithmetic = html("section", { class: "lab-arithmetic", "aria-label": "Arithmetic" });
  const diagram = html("div");
  const lower = html(
    "div",
    { class: "lab-lower" },
    html(
      "section",
      {},
      html("h2", {}, "The neuron"),
      diagram,
      html(
        "p",
        {},
        "The weights that judged the current point. A thicker wire is a larger weight; a dashed one is negative.",
      ),
    ),
    weightSpace.element,
  );
  root.append(
    html("div", { class: "lab-picture", "data-picture": "" }, picture.element, status, legend),
    gestures.toolbar,
    html("div", { class: "lab-side" }, arithmetic, curves.plot.element),
    lower,
    table.element,
  );
  picture.onMove = weightSpace.plot.onMove = redraw;

  // A line that wraps makes the arithmetic taller. It stays so, or the curves would jump with it.
  const growing = new ResizeObserver(([{ borderBoxSize }]) => {
    arithmetic.style.setProperty("--tallest", `${borderBoxSize[0].blockSize}px`);
  });
  growing.observe(arithmetic);

  // What is scrolled out of sight is not drawn.
  const watcher = new IntersectionObserver(
    (entries) => {
      lowerInSight = entries[entries.length - 1].isIntersecting;
      if (lowerInSight && head) weightSpace.draw(head.timeline).then(redraw);
    },
    { rootMargin: "0px 0px -60px 0px" },
  );
  watcher.observe(lower);

  function redraw() {
    if (!transport) return;
    const { timeline, step } = head;
    const { scene } = timeline;
    const moment = timeline.moment(step);
    const axes = picture.view;
    if (axes) {
      const { marks, status: held } = gestures.decorate(
        boundaryMarks(scene, moment, axes, picture.ink),
        moment.frame,
      );
      picture.mark(marks);
      showLegend(legend, scene, marks);
      const inSight = marks.some((mark) => mark.name === "line" && mark.paths?.some((path) => path.length));
      const remark = !hasBoundary(moment.frame.values)
        ? ". No boundary yet"
        : inSight
          ? ""
          : ". The line is out of view";
      status.textContent = held ?? countOfWrong(scene, moment.frame.wrong) + remark;
      picture.element.ariaLabel = `The points and the decision boundary. ${status.textContent}.`;
    }
    arithmetic.ariaLive = head.playing ? "off" : "polite";
    showArithmetic(arithmetic, scene, moment);
    curves.point(timeline.epochOf(step));
    transport.show();
    table.show(timeline, step);
    if (lowerInSight || !head.playing) showDiagram(diagram, wiringOf(scene, moment));
    if (lowerInSight) weightSpace.show(timeline, moment);
    Object.assign(root.dataset, {
      step,
      visits: scene.visits,
      exact: moment.exact && !head.waiting,
      run: scene.runId,
    });
  }

  return {
    async show(scene) {
      const timeline = new Timeline(scene);
      const fresh = !head;
      gestures.load(scene);
      if (scene.runId !== root.dataset.run) arithmetic.style.removeProperty("--tallest");
      if (fresh) {
        head = new Playhead(timeline, send, redraw);
        head.speed = scene.visits > 20_000 ? 0 : scene.rows <= 10 ? 1 : 10;
        transport = createTransport(root, head);
        gestures.toolbar.before(transport.element);
      }
      const frame = JSON.stringify([scene.plot.layout, scene.classes]);
      await picture.draw(scene.plot, { uirevision: frame }, scene.dataId + frame);
      head.load(timeline, fresh);
      await nextPaint(); // the boundary goes on screen first
      await curves.draw(scene);
      if (lowerInSight) await weightSpace.draw(timeline).then(redraw);
      root.dataset.drawn = scene.runId;
    },
    close() {
      if (head) cancelAnimationFrame(head.clock);
      watcher.disconnect();
      growing.disconnect();
      for (const plot of [picture, curves.plot, weightSpace.plot]) plot.close();
    },
  };
}
