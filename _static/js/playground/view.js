// Shows what is known of one side's model: in the plot, in words, and in the results.

/** @import { Timeline } from "./timeline.js" */
/** @import { Inspected, Job, Picture, Task } from "./types.d.ts" */

import { catalogue } from "./built.js";
import { shade, write } from "./drawing.js";
import { Plot } from "./plot.js";
import { showResults } from "./results.js";

const MOST_OUTPUT = 5000; // characters
const PATIENCE = 400; // milliseconds

export class View {
  /** @type {Picture} */
  picture = {};
  #withWorking = true;
  #printed = "";
  #timers = { "pg-old-model": 0, "pg-old-test": 0 };
  /** @type {Picture["working"]} That of the small pictures. */
  #inParts;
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
   * Fades what is out of date, unless its replacement comes quickly.
   * @param {"pg-old-model" | "pg-old-test"} name
   * @param {boolean} old
   */
  #fade(name, old) {
    const toggle = () => this.#element.classList.toggle(name, old);
    if (old) this.#timers[name] ||= setTimeout(toggle, PATIENCE);
    else {
      clearTimeout(this.#timers[name]);
      this.#timers[name] = 0;
      toggle();
    }
  }

  /** @param {Task} task */
  clear(task) {
    this.picture = {};
    this.#drawResults(task);
    this.#drawModel(task);
  }

  /** Marks the picture as out of date, since there is a new job. */
  expect() {
    this.plot.element.ariaBusy = "true";
    this.#fade("pg-old-model", true);
    this.#printed = "";
  }

  /**
   * @param {Picture} update
   * @param {Job} job
   * @param {boolean} first Whether it is the job's first update.
   */
  receive(update, job, first) {
    // The slow parts stay until new ones come, so that nothing jumps.
    const { test, untested, curve, remark } = this.picture;
    if (first) this.picture = { test, untested, curve, remark };
    if (update.problem) this.picture = {};
    Object.assign(this.picture, update);
    this.plot.element.ariaBusy = "false";
    this.#fade("pg-old-model", false);
    if ("test" in update || update.problem) this.#fade("pg-old-test", false);
    else if (first) this.#fade("pg-old-test", true);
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
    write(this.#part(".pg-inspected"), answer?.note ?? "");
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
    write(this.#part(".pg-output"), whole);
    this.#part(".pg-output").hidden = !whole;
  }

  /** @param {Task} task What the picture is of. */
  #drawResults({ options, learner }) {
    const { working, remark, test, untested, problem = "" } = this.picture;
    const notes = [working?.note, remark, !test && untested].filter(Boolean);
    write(this.#part(".pg-note"), notes.join(" "));
    write(this.#part(".pg-problem"), problem);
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
    if (this.#inParts === this.picture.working) return;
    this.#inParts = this.picture.working;
    this.#part(".pg-parts").replaceChildren(
      ...(this.picture.working?.parts ?? []).map(([name, shading]) => {
        const canvas = make("canvas", { ariaHidden: "true" });
        shade(canvas, shading, 0.65);
        return make("span", {}, canvas, name);
      }),
    );
  }
}
