// The player: several views of one moment of a run. It holds no learning rule.

import { showArithmetic } from "./arithmetic.js";
import { createControls } from "./controls.js";
import { createCurves } from "./curves.js";
import { showDiagram, wiringOf } from "./diagram.js";
import { printable } from "./digits.js";
import { button, fill, html, nextPaint, wish } from "./dom.js";
import { Live } from "./live.js";
import { createPicture } from "./picture.js";
import { Playhead } from "./playhead.js";
import { showStory } from "./story.js";
import { createTable } from "./table.js";
import { learnTerms, withTerms } from "./terms.js";
import { Timeline } from "./timeline.js";
import { createTransport } from "./transport.js";
import { createVerdict } from "./verdict.js";
import { createWeightSpace } from "./weightspace.js";

/** @param {HTMLElement} root @param {Send} send @returns {View<Scene>} */
export function create(root, send) {
  /** @type {Playhead} */
  let head;
  /** @type {ReturnType<typeof createTransport>} */
  let transport;
  /** Of several neurons, the one that was chosen to be followed. @type {number | null} */
  let followed = null;
  let charts = Promise.resolve();

  const jump = (/** @type {number} */ step) => {
    head.pause();
    head.go(step);
  };
  const picture = createPicture(send, redraw);
  const curves = createCurves((epoch) => jump(epoch * head.timeline.scene.rows));
  const verdict = createVerdict(send);
  const showSwitches = createControls(verdict.switches, send);
  const weightSpace = createWeightSpace(drawCharts, redraw);
  const table = createTable(jump, redraw);
  const live = new Live(send, follow, () => head.place);
  const [title, diagram] = [html("div", { class: "lab-title" }), html("div", { class: "lab-wiring" })];
  const story = html("p", { class: "lab-story" });
  const arithmetic = html("div", { class: "lab-arithmetic" });
  const worked = html("details", { class: "lab-worked" }, html("summary", {}, "The arithmetic"), arithmetic);
  const words = html("dl");
  const neuron = html("section", { "aria-label": "The neuron" }, title, diagram, story, worked);
  const screen = html(
    "div",
    { class: "lab-screen" },
    html("div", { class: "lab-easel" }, picture.gestures.toolbar, picture.element),
    verdict.element,
    neuron,
    curves.element,
  );
  const glossary = html("details", { class: "lab-words" }, html("summary", {}, "What the words mean"), words);
  root.append(screen, html("div", { class: "lab-lower" }, table.element, weightSpace.element, glossary));

  worked.ontoggle = redraw;
  worked.firstElementChild?.addEventListener("click", () => wish("arithmetic", !worked.open));
  picture.gestures.onToggle = () => {
    picture.plan(head.timeline.scene);
    redraw();
    drawCharts();
  };
  // A line that wraps makes a text taller. It stays so for this run, or all else would jump with it.
  const texts = [story, arithmetic, picture.legend, verdict.element];
  const growing = new ResizeObserver((entries) => {
    for (const { target, borderBoxSize } of entries) {
      const { style } = /** @type {HTMLElement} */ (target);
      style.setProperty("--tallest", `${borderBoxSize[0].blockSize}px`);
    }
  });
  for (const text of texts) growing.observe(text);

  function redraw() {
    if (!transport) return;
    const { timeline, step } = head;
    const { scene } = timeline;
    const moment = timeline.moment(step, followed);
    const printed = moment.visit?.isTraining ? printable(moment.visit, scene.working) : null;
    const isHeldBack = scene.holdsBack === true && step < scene.visits;
    const amount = `${moment.visit?.adds ? "+" : "−"} ${printed?.number("amount")}`;
    picture.show(scene, moment, amount, !isHeldBack);
    verdict.show(scene.verdict, scene.live?.panel ?? "", isHeldBack);
    story.ariaLive = head.playing ? "off" : "polite";
    showStory(story, scene, moment, printed);
    showDiagram(diagram, wiringOf(scene, moment, printed));
    for (const [at, tab] of [...title.querySelectorAll("button")].entries())
      tab.ariaPressed = `${at === moment.neuron}`;
    if (worked.open) showArithmetic(arithmetic, scene, moment, printed);
    curves.point(step / scene.rows, isHeldBack);
    transport.show();
    table.show(timeline, moment);
    weightSpace.show(timeline, moment);
    const exact = moment.exact && !head.waiting;
    Object.assign(root.dataset, { step, visits: scene.visits, exact, run: scene.runId });
    live.askSoon();
  }

  /** @param {Scene} scene */
  function showTitle({ neuron: { answers, standardised } }) {
    const key = JSON.stringify([answers, standardised]);
    if (key === title.dataset.key) return;
    [title.dataset.key, followed] = [key, null];
    const tab = (/** @type {string[]} */ [, name], /** @type {number} */ at) =>
      button(name, `Follow the neuron for ${name}`, () => {
        followed = followed === at ? null : at;
        redraw();
      });
    const tabs = answers.length > 1 ? answers.map(tab) : [];
    const remark = standardised && html("p", {}, ...withTerms("with standardised inputs"));
    fill(title, html("h2", {}, ...withTerms(tabs.length ? "The neuron for" : "The neuron")), ...tabs, remark);
  }

  /** Plotly's parts come after the picture is on the screen, and only for the newest scene. */
  function drawCharts() {
    const { timeline } = head;
    charts = charts.then(nextPaint).then(async () => {
      if (timeline !== head.timeline || !root.isConnected) return;
      await picture.plot.drawAxes();
      await curves.draw(timeline.scene);
      await weightSpace.draw(timeline);
      root.dataset.drawn = timeline.scene.runId;
    });
    charts = charts.catch(console.error);
  }

  /** Shows the run under a slider's thumb. @param {Scene} scene @param {string} slider */
  function follow(scene, slider) {
    picture.plan(scene);
    head.preview(new Timeline(scene), scene.live?.sliders[slider].atEnd ?? false);
    drawCharts();
  }

  return {
    show(message) {
      learnTerms(message.glossary);
      const fresh = !head;
      if (fresh) {
        head = new Playhead(new Timeline(message), send, redraw);
        transport = createTransport(root, head, picture.gestures.opener);
        screen.prepend(transport.element);
        worked.open = message.worked || wish("arithmetic");
        const entries = message.glossary.map(([term, , meaning]) => [
          html("dt", {}, term),
          html("dd", {}, meaning),
        ]);
        fill(words, ...entries.flat());
      }
      const scene = live.load(message);
      if (scene.runId !== root.dataset.run) for (const text of texts) text.style.removeProperty("--tallest");
      showTitle(scene);
      showSwitches(scene.switches ?? [], scene.live?.panel ?? "", scene.live?.latest ?? 0);
      picture.gestures.load(scene);
      picture.plan(scene);
      if (live.slider) follow(scene, live.slider);
      else head.load(new Timeline(scene), fresh);
      drawCharts();
    },
    close() {
      if (head) cancelAnimationFrame(head.clock);
      growing.disconnect();
      live.close();
      charts.then(() => {
        for (const plot of [picture.plot, curves.plot, weightSpace.plot]) plot.close();
      });
    },
  };
}
