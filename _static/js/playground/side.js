// One learner: its menu, controls and code, and the picture of its model.

/** @import { Engine } from "./engine.js" */
/** @import { Choice, Job, Picture, Place, Point, Values } from "./types.d.ts" */

import { catalogue, defaults } from "./built.js";
import { showResults } from "./charts.js";
import { Code } from "./code.js";
import { addControls } from "./controls.js";
import { shade, unpack } from "./drawing.js";
import { Plot } from "./plot.js";
import { Probe } from "./probe.js";
import { Runner } from "./runner.js";
import { Timeline } from "./timeline.js";

const MOST_OUTPUT = 5000; // characters

/** @typedef {Choice & {options: Values, points: Point[]}} Task */

/** @param {Choice} choice */
const training = ({ learner, settings }) =>
  JSON.stringify([learner, { ...settings, threshold: 0 }]);

export class Side {
  /** @type {Task | null} */
  #task = null;
  /** @type {Job | null} The latest job. */
  #job = null;
  /** @type {Picture} */
  #picture = {};
  #still = false;
  #withWorking = true;
  #printed = "";
  /** @type {(values: Values) => void} */
  #showSettings = () => {};
  #onChoose;

  /**
   * @param {HTMLElement} element
   * @param {string} name
   * @param {Engine} engine
   * @param {(choice: Choice, control?: string) => void} onChoose
   */
  constructor(element, name, engine, onChoose) {
    this.element = element;
    this.name = name;
    this.#onChoose = onChoose;
    this.plot = new Plot(this.#part(".pg-plot"));
    this.timeline = new Timeline(this.#part(".pg-timeline"), () => this.#send());
    this.code = new Code(this.#part(".pg-code"), name, () => this.#send());
    this.probe = new Probe(engine, (answer) => {
      this.#part(".pg-inspected").textContent = answer?.note ?? "";
      this.plot.showProbe(answer?.lines ?? []);
    });
    this.runner = new Runner(engine, {
      onUpdate: (update, job, first) => this.#receive(update, job, first),
      onOutput: (text) => this.#print(text),
      onBusy: (busy) => {
        element.dataset.busy = String(busy);
        engine.setBusy(name, busy);
      },
    });
    this.menu = one(element, ".pg-head select", HTMLSelectElement);
    this.#connect();
  }

  /** @param {string} selector */
  #part(selector) {
    return one(this.element, selector, HTMLElement);
  }

  #connect() {
    const label = `Learner ${this.name.toUpperCase()}`;
    this.element.ariaLabel = this.menu.ariaLabel = label;
    this.#part(".pg-head span").textContent = this.name.toUpperCase();
    this.plot.element.ariaLabel = `Plot of learner ${this.name.toUpperCase()}`;
    for (const [learner, { title }] of Object.entries(catalogue.learners))
      this.menu.add(new Option(title, learner));
    this.menu.addEventListener("input", () => {
      const learner = this.menu.value;
      this.#onChoose({
        learner,
        settings: defaults(catalogue.learners[learner].controls),
      });
    });
    const button = this.#part(".pg-open-code");
    button.addEventListener("click", () => {
      const open = button.ariaPressed !== "true";
      button.ariaPressed = String(open);
      this.#part(".pg-settings").hidden = open;
      this.code.setOpen(open);
    });
    this.#part(".pg-edited button").addEventListener("click", () => {
      button.focus(); // the one that was pressed is about to disappear
      this.code.restore();
    });
  }

  /**
   * @param {Task} task
   * @param {Point[]} test
   * @param {Picture | undefined} still What the book's code makes of the task.
   * @param {boolean} ready False while the task's points are still to come.
   */
  show(task, test, still, ready) {
    const before = this.#task;
    this.#task = task;
    if (task.learner !== before?.learner) this.#changeLearner(task);
    if (still || !before || training(before) !== training(task)) this.timeline.reset();
    this.#showSettings(task.settings);
    this.plot.showPoints(task.points, test);
    if (ready) this.#send(still);
  }

  /** Leaves the page, and gives Python no more work. */
  remove() {
    this.element.remove();
    this.runner.cancel();
    this.timeline.reset();
    this.#job = null;
  }

  /** @param {boolean} shown */
  showWorking(shown) {
    this.#withWorking = shown;
    this.plot.showModel(this.#picture, shown);
  }

  /** @param {Place | null} place */
  inspect(place) {
    this.probe.place = place;
    this.probe.ask(this.#picture.field ? this.#job : null, this.#still);
  }

  /** @param {Choice} choice */
  #changeLearner({ learner }) {
    const { controls, files } = catalogue.learners[learner];
    this.menu.value = learner;
    this.code.setFiles(files);
    this.#showSettings = addControls(
      this.#part(".pg-settings"),
      controls,
      (name, value) => {
        const settings = { ...this.#task?.settings, [name]: value };
        this.#onChoose({ learner, settings }, this.name + name);
      },
    );
    this.runner.cancel();
    this.#job = null;
    this.#picture = {};
    this.#draw(true);
  }

  /** @param {Picture} [still] */
  #send(still) {
    if (!this.#task) return;
    const { edits, runs } = this.code;
    const job = {
      ...this.#task,
      side: this.name,
      edits,
      run: runs,
      step: this.timeline.step,
    };
    const edited = Object.keys(edits).length > 0;
    this.#part(".pg-edited").hidden = !edited;
    const same = JSON.stringify(job) === JSON.stringify(this.#job);
    if (same && this.runner.hurried === this.timeline.playing) return;
    this.runner.hurried = this.timeline.playing;
    this.#job = job;
    this.#printed = "";
    this.#still = Boolean(still) && !edited;
    if (still && !edited) {
      this.runner.cancel();
      this.#picture = {};
      this.#receive(still, job, true);
    } else this.runner.run(job);
  }

  /**
   * @param {Picture} update
   * @param {Job} job
   * @param {boolean} first
   */
  #receive(update, job, first) {
    const { test, curve } = this.#picture;
    if (update.problem) this.#picture = {};
    // The old test results stay until new ones come, so that nothing jumps. They fade.
    else if (first) this.#picture = { test, curve };
    if (first) this.element.classList.add("pg-stale");
    if ("test" in update || update.problem) this.element.classList.remove("pg-stale");
    Object.assign(this.#picture, update);
    this.#draw("field" in update || "problem" in update, job);
    if ("working" in update || "problem" in update) this.inspect(this.probe.place);
  }

  /**
   * @param {boolean} modelChanged
   * @param {Task | null} task What the picture is of.
   */
  #draw(modelChanged, task = this.#task) {
    if (!task) return;
    const [picture, { options, learner }] = [this.#picture, task];
    const { working, remark, untested, problem = "" } = picture;
    const stepName = catalogue.learners[learner].step;
    const notes = [working?.note, remark, untested].filter(Boolean);
    this.#part(".pg-note").textContent = notes.join(" ");
    if (this.#part(".pg-problem").textContent !== problem)
      this.#part(".pg-problem").textContent = problem;
    this.#print("");
    const folded = options.data === "own" || options.test === "folds";
    showResults(this.element, picture, {
      stepName,
      folded,
      costed: options.cost !== 1,
    });
    if (!modelChanged) return;
    this.plot.showModel(picture, this.#withWorking);
    this.timeline.show(picture, stepName);
    this.#part(".pg-parts").replaceChildren(
      ...(working?.parts ?? []).map(([name, field]) => {
        const canvas = make("canvas", { ariaHidden: "true" });
        shade(canvas, unpack(field), 0.8);
        return make("span", {}, canvas, name);
      }),
    );
  }

  /** @param {string} text What edited code has printed. */
  #print(text) {
    if (this.#printed.length <= MOST_OUTPUT) this.#printed += text;
    const cut = this.#printed.length > MOST_OUTPUT ? "\n[The rest is not shown.]" : "";
    const parts = [this.#picture.traceback, this.#printed.slice(0, MOST_OUTPUT) + cut];
    const [output, whole] = [
      this.#part(".pg-output"),
      parts.filter(Boolean).join("\n\n"),
    ];
    if (output.textContent !== whole) output.textContent = whole;
    output.hidden = !whole;
  }
}
