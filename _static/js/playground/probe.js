// Asks Python about the place under the pointer, one question at a time.

/** @import { Engine } from "./engine.js" */
/** @import { Inspected, Job, Place } from "./types.d.ts" */

export class Probe {
  /** @type {Place | null} */
  place = null;
  /** @type {[Job, Place] | null} */
  #next = null;
  #asking = false;
  #engine;
  #isIdle;
  #onAnswer;

  /**
   * @param {Engine} engine
   * @param {() => boolean} isIdle Whether Python has no job in hand for this side.
   * @param {(answer: Inspected | null) => void} onAnswer
   */
  constructor(engine, isIdle, onAnswer) {
    this.#engine = engine;
    this.#isIdle = isIdle;
    this.#onAnswer = onAnswer;
  }

  /** @param {Job | null} job That of the model on show, if there is one. */
  async ask(job) {
    this.#next = job && this.place && [job, this.place];
    if (!this.#next) this.#onAnswer(null);
    if (this.#asking) return;
    this.#asking = true;
    while (this.#next) {
      const question = [...this.#next, this.#isIdle()];
      this.#next = null;
      // Edited code may fail here. The runner reports such failures, so this need not.
      const answer = await this.#engine.call("inspect", question).catch(() => null);
      this.#onAnswer(this.place && answer);
    }
    this.#asking = false;
  }
}
