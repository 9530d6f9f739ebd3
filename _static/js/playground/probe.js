// Asks Python about the place under the pointer, one question at a time.

/** @import { Engine } from "./engine.js" */
/** @import { Inspected, Job, Place } from "./types.d.ts" */

export class Probe {
  /** @type {Place | null} */
  place = null;
  /** @type {[Job, Place, boolean] | null} */
  #next = null;
  #asking = false;
  #engine;
  #onAnswer;

  /**
   * @param {Engine} engine
   * @param {(answer: Inspected | null) => void} onAnswer
   */
  constructor(engine, onAnswer) {
    this.#engine = engine;
    this.#onAnswer = onAnswer;
  }

  /**
   * @param {Job | null} job That of the model on show, if there is one.
   * @param {boolean} still Whether its picture came from the build.
   */
  async ask(job, still) {
    this.#next = job && this.place && [job, this.place, still];
    if (!this.#next) this.#onAnswer(null);
    if (this.#asking) return;
    this.#asking = true;
    while (this.#next) {
      const question = this.#next;
      this.#next = null;
      // Edited code may fail here. The runner reports such failures, so this need not.
      const answer = await this.#engine.call("inspect", question).catch(() => null);
      this.#onAnswer(this.place && answer);
    }
    this.#asking = false;
  }
}
