// Takes one side's jobs to Python. Only the newest job matters: the others are dropped.

/** @import { Engine } from "./engine.js" */
/** @import { Job, Picture } from "./types.d.ts" */

import { Stopped } from "../python/client.js";

// After a quick picture, wait this many milliseconds for the next move of a drag.
const PAUSE = 80;

/**
 * @typedef {object} Listener
 * @property {(update: Picture, job: Job, first: boolean) => void} onUpdate
 * @property {(text: string) => void} onOutput
 * @property {(busy: boolean) => void} onBusy
 */

export class Runner {
  /** While this is set, a job ends with its quick picture. */
  hurried = false;
  /** @type {Job | null} */
  #next = null;
  #running = false;
  #cancelled = false;
  #wake = () => {};
  #engine;
  #listener;

  /**
   * @param {Engine} engine
   * @param {Listener} listener
   */
  constructor(engine, listener) {
    this.#engine = engine;
    this.#listener = listener;
  }

  /** @param {Job} job */
  run(job) {
    this.#next = job;
    this.#wake();
    this.#listener.onBusy(true);
    if (!this.#running) this.#work();
  }

  /** Drops the job in hand, and whatever Python still sends for it. */
  cancel() {
    this.#next = null;
    this.#cancelled = true;
  }

  async #work() {
    this.#running = true;
    while (this.#next) {
      let job = this.#next;
      this.#cancelled = false;
      try {
        await this.#engine.start(); // newer jobs may come meanwhile
        if (!this.#next) break;
        [job, this.#next, this.#cancelled] = [this.#next, null, false];
        await this.#do(job);
      } catch (error) {
        if (this.#cancelled && !this.#next) break;
        job = this.#next ?? job;
        this.#next = null; // after Stop, it would only start the same loop again
        const problem =
          error instanceof Stopped
            ? "Stopped. To start again, change a point, a setting or the code."
            : /** @type {Error} */ (error).message;
        this.#listener.onUpdate({ problem }, job, true);
      }
    }
    this.#running = false;
    this.#listener.onBusy(false);
  }

  /** @param {Job} job */
  async #do(job) {
    const { onUpdate, onOutput } = this.#listener;
    /** @type {Picture} */
    let update = await this.#engine.call("begin", [job, this.#engine.busy], onOutput);
    if (this.#cancelled) return;
    onUpdate(update, job, true);
    if (this.hurried && update.steps) return;
    if (!this.#next)
      await new Promise((resolve) => {
        this.#wake = () => resolve(null);
        setTimeout(resolve, PAUSE);
      });
    while (!this.#next && !this.#cancelled && !update.done) {
      update = await this.#engine.call("more", [job.side], onOutput);
      if (!this.#cancelled && Object.keys(update).length) onUpdate(update, job, false);
    }
  }
}
