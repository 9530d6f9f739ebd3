// Shows what is known of one side's model: in the plot, in words, and in the results.

/** @import { Timeline } from "./timeline.js" */
/** @import { Inspected, Job, Picture, Task } from "./types.d.ts" */

import { catalogue } from "./built.js";
import { shade } from "./drawing.js";
import { Plot } from "./plot.js";
import { showResults } from "./results.js";

const MOST_OUTPUT = 5000; // characters

export class View {
  /** @type {Picture} */
  picture = {};
  #withWorking = true;
  #printed = "";
  #element;
  #timeline;

  /**
   * @param {HTMLElement} element
   * @param {Timeline} timeline
   */
  constructor(element, timeline) {
    this.#element = element;
    this.#timeline = timeline;
    this.plot = new Plot(this.#part(".pg-plot"));
  }

  /** @param {string} selector */
  #part(selector) {
    return one(this.#element, selector, HTMLElement);
  }

  /**
   * Leaves an unchanged text alone, or a screen reader would say it again.
   * @param {string} selector
   * @param {string} text
   */
  #write(selector, text) {
    const part = this.#part(selector);
    if (part.textContent !== text) part.textContent = text;
  }

  /** @param {Task} task */
  clear(task) {
    this.picture = {};
    this.#drawResults(task);
    this.#drawModel(task);
  }

  /** Marks the picture as out of date, since there is a new job. */
  expect() {
    this.#element.classList.add("pg-waiting");
    this.#printed = "";
  }

  /**
   * @param {Picture} update
   * @param {Job} job
   * @param {boolean} first Whether it is the job's first update.
   */
  receive(update, job, first) {
    const { classList } = this.#element;
    // The slow parts stay until new ones come, so that nothing jumps.
    const { test, untested, curve, remark } = this.picture;
    if (first) this.picture = { test, untested, curve, remark };
    if (update.problem) this.picture = {};
    Object.assign(this.picture, update);
    classList.remove("pg-waiting");
    if (first) classList.add("pg-stale");
    if ("test" in update || update.problem) classList.remove("pg-stale");
    this.#drawResults(job);
    if (update.regions || update.problem) this.#drawModel(job);
  }

  /** @param {boolean} shown */
  showWorking(shown) {
    this.#withWorking = shown;
    this.#part(".pg-working").hidden = !shown;
    this.plot.showModel(this.picture, shown);
  }

  /** @param {Inspected | null} answer */
  showInspected(answer) {
    this.#write(".pg-inspected", answer?.note ?? "");
    const high = Boolean(answer && answer.place[1] > 0);
    this.#part(".pg-inspected").classList.toggle("pg-below", high);
    this.plot.showProbe(answer);
  }

  /** @param {string} text What edited code has printed. */
  print(text) {
    if (this.#printed.length <= MOST_OUTPUT) this.#printed += text;
    const cut = this.#printed.length > MOST_OUTPUT ? "\n[The rest is not shown.]" : "";
    const parts = [this.picture.traceback, this.#printed.slice(0, MOST_OUTPUT) + cut];
    const whole = parts.filter(Boolean).join("\n\n");
    this.#write(".pg-output", whole);
    this.#part(".pg-output").hidden = !whole;
  }

  /** @param {Task} task What the picture is of. */
  #drawResults({ options, learner }) {
    const { working, remark, test, untested, problem = "" } = this.picture;
    const notes = [working?.note, remark, !test && untested].filter(Boolean);
    this.#write(".pg-note", notes.join(" "));
    this.#write(".pg-problem", problem);
    this.print("");
    showResults(this.#element, this.picture, {
      stepName: catalogue.learners[learner].step,
      folded: options.data === "own" || options.test === "folds",
      costed: options.cost !== 1,
    });
  }

  /** @param {Task} task */
  #drawModel({ learner }) {
    this.plot.showModel(this.picture, this.#withWorking);
    this.#timeline.show(this.picture, catalogue.learners[learner].step);
    this.#part(".pg-parts").replaceChildren(
      ...(this.picture.working?.parts ?? []).map(([name, shading]) => {
        const canvas = make("canvas", { ariaHidden: "true" });
        shade(canvas, shading, 0.65);
        return make("span", {}, canvas, name);
      }),
    );
  }
}
