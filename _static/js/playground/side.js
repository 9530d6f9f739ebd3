// One learner: its menu, controls and code. It turns each change into a job for Python.

/** @import { Engine } from "./engine.js" */
/** @import { Choice, Job, Picture, Place, Point, Task, Values } from "./types.d.ts" */

import { catalogue, choiceOf } from "./built.js";
import { Code } from "./code.js";
import { addControls } from "./controls.js";
import { Probe } from "./probe.js";
import { Runner } from "./runner.js";
import { Timeline } from "./timeline.js";
import { View } from "./view.js";

/** @param {Choice} choice */
const training = ({ learner, settings }) =>
  JSON.stringify([learner, { ...settings, threshold: 0 }]);

export class Side {
  /** @type {Task | null} */
  #task = null;
  /** @type {Job | null} The latest job. */
  #job = null;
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
    this.timeline = new Timeline(this.#part(".pg-timeline"), () => this.#send());
    this.view = new View(element, this.timeline);
    this.code = new Code(this.#part(".pg-code"), name, () => this.#send());
    this.probe = new Probe(
      engine,
      () => element.dataset.busy !== "true",
      (answer) => this.view.showInspected(answer),
    );
    this.runner = new Runner(engine, {
      onUpdate: (update, job, first) => this.#receive(update, job, first),
      onOutput: (text) => this.view.print(text),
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
    const letter = this.name.toUpperCase();
    this.element.ariaLabel = this.menu.ariaLabel = `Learner ${letter}`;
    this.#part(".pg-head span").textContent = letter;
    this.view.plot.element.ariaLabel = `Plot of learner ${letter}`;
    for (const [learner, { title }] of Object.entries(catalogue.learners))
      this.menu.add(new Option(title, learner));
    this.menu.addEventListener("input", () =>
      this.#onChoose(choiceOf(this.menu.value)),
    );
    const button = this.#part(".pg-open-code");
    button.addEventListener("click", () => {
      const open = this.element.classList.toggle("pg-editing");
      button.ariaPressed = String(open);
      this.#part(".pg-settings").hidden = open;
      this.code.setOpen(open);
    });
    this.#part(".pg-edited button").addEventListener("click", () => {
      // The button that was pressed is about to disappear.
      button.focus({ preventScroll: true });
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
    this.view.plot.showPoints(task.points, test);
    if (ready) return this.#send(still);
    this.runner.cancel();
    this.#job = null;
    this.view.expect();
  }

  /** Leaves the page, and gives Python no more work. */
  remove() {
    this.element.remove();
    this.runner.cancel();
    this.timeline.reset();
    this.#task = this.#job = null;
  }

  /**
   * @param {Place | null} place
   * @param {boolean} [aloud] Whether a screen reader should say the answer.
   */
  inspect(place, aloud = false) {
    this.#part(".pg-inspected").ariaLive = aloud ? "polite" : "off";
    this.probe.place = place;
    this.probe.ask(this.view.picture.regions ? this.#job : null);
  }

  /** @param {Task} task */
  #changeLearner(task) {
    const { learner } = task;
    const described = catalogue.learners[learner];
    this.menu.value = learner;
    this.code.setLearner(described);
    this.#showSettings = addControls(
      this.#part(".pg-settings"),
      described.controls,
      (name, value) => {
        const settings = { ...this.#task?.settings, [name]: value };
        this.#onChoose({ learner, settings }, this.name + name);
      },
    );
    this.runner.cancel();
    this.#job = null;
    this.view.clear(task);
  }

  /** @param {Picture} [still] */
  #send(still) {
    if (!this.#task) return;
    const { edits, runs: run } = this.code;
    const { step, playing } = this.timeline;
    const job = { ...this.#task, side: this.name, edits, run, step };
    const edited = Object.keys(edits).length > 0;
    this.#part(".pg-edited").hidden = !edited;
    const same = JSON.stringify(job) === JSON.stringify(this.#job);
    if (same && this.runner.hurried === playing) return;
    this.runner.hurried = playing;
    this.#job = job;
    this.view.expect();
    if (still && !edited) {
      this.runner.cancel();
      this.#receive(still, job, true);
    } else this.runner.run(job);
  }

  /**
   * @param {Picture} update
   * @param {Job} job
   * @param {boolean} first
   */
  #receive(update, job, first) {
    this.view.receive(update, job, first);
    if (update.working || update.problem) this.inspect(this.probe.place);
  }
}
