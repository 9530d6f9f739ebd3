// The one Python that both sides share, and the bar that says what it is doing.

import { Python } from "../python/client.js";
import { write } from "./drawing.js";

const MODULE = "lecturelib.playground.page";
const PATIENCE = 2500; // milliseconds of work before the bar offers to stop

export class Engine {
  /** Whether the reader has asked for anything that needs Python. */
  wanted = false;
  #python = new Python({ onProgress: (share) => this.#showProgress(share) });
  #loading = false;
  /** @type {Map<string, {slow: boolean, timer: number}>} The sides that have a job. */
  #busy = new Map();
  #notice = "";
  #timer = 0;

  /** @param {HTMLElement} bar */
  constructor(bar) {
    this.text = one(bar, "span", HTMLElement);
    this.progress = one(bar, "progress", HTMLProgressElement);
    this.stop = one(bar, "button", HTMLButtonElement);
    this.stop.addEventListener("click", () => this.#python.stop());
  }

  /** The number of sides that have a job. */
  get busy() {
    return this.#busy.size;
  }

  /** Resolves when Python can take jobs. The first call downloads it. */
  async start() {
    this.wanted = true;
    try {
      await this.#python.start();
      if (this.#loading) await this.#python.call(MODULE, "ready");
    } finally {
      if (this.#loading) {
        this.#loading = false;
        for (const side of [...this.#busy.keys()]) this.setBusy(side, true);
        this.#show();
      }
    }
  }

  /**
   * @param {string} name A function of lecturelib/playground/page.py.
   * @param {unknown[]} args
   * @param {(text: string) => void} [onOutput]
   */
  async call(name, args, onOutput) {
    await this.start();
    return this.#python.call(MODULE, name, args, { onOutput });
  }

  /**
   * @param {string} side
   * @param {boolean} busy
   */
  setBusy(side, busy) {
    clearTimeout(this.#busy.get(side)?.timer);
    const job = { slow: false, timer: 0 };
    if (busy) {
      job.timer = setTimeout(() => {
        job.slow = true;
        this.#show();
      }, PATIENCE);
      this.#busy.set(side, job);
    } else this.#busy.delete(side);
    this.#show();
  }

  /**
   * Shows a sentence for a few seconds.
   * @param {string} notice
   */
  say(notice) {
    this.#notice = notice;
    clearTimeout(this.#timer);
    if (notice) this.#timer = setTimeout(() => this.say(""), 6000);
    this.#show();
  }

  /** @param {number} share */
  #showProgress(share) {
    this.#loading = true;
    this.progress.value = share;
    this.#show();
  }

  #show() {
    const slow = !this.#loading && [...this.#busy.values()].some((job) => job.slow);
    const doing = this.#loading ? "Loading Python…" : slow ? "Still working…" : "";
    const text = this.#notice || doing;
    write(this.text, text);
    this.progress.hidden = !this.#loading;
    this.stop.hidden = !slow;
  }
}
