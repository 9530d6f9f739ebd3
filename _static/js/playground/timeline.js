// The slider over the steps of training, and the button that plays them.

/** @import { Picture } from "./types.d.ts" */

import { write } from "./drawing.js";

export class Timeline {
  /** @type {number | null} The step that the reader chose; null is the last. */
  step = null;
  playing = false;
  /** @type {number[]} */
  #steps = [];
  #timer = 0;
  #onChange;

  /**
   * @param {HTMLElement} element
   * @param {() => void} onChange
   */
  constructor(element, onChange) {
    this.element = element;
    this.#onChange = onChange;
    this.slider = one(element, "input", HTMLInputElement);
    this.button = one(element, "button", HTMLButtonElement);
    this.slider.addEventListener("input", () => {
      this.#setPlaying(false);
      this.#goTo(this.slider.valueAsNumber);
    });
    this.button.addEventListener("click", () => {
      this.#setPlaying(!this.playing);
      this.#goTo(this.playing && this.step === null ? 0 : this.slider.valueAsNumber);
    });
  }

  /** Goes back to showing the end of training. */
  reset() {
    this.step = null;
    this.#setPlaying(false);
  }

  /**
   * @param {Picture} picture
   * @param {string} name Of a step, or "" if the learner has none.
   */
  show({ step, steps }, name) {
    this.element.hidden = !name;
    this.element.inert = step === undefined;
    const label = one(this.element, "span", HTMLElement);
    if (step === undefined) {
      label.textContent = "";
      return this.#setPlaying(false);
    }
    write(label, `${name} ${step}${steps ? ` of ${steps.at(-1)}` : "…"}`);
    this.slider.ariaLabel = name;
    this.slider.ariaValueText = label.textContent;
    if (!steps) return;
    this.#steps = steps;
    const chosen = steps.findIndex((each) => each >= (this.step ?? Infinity));
    const at = chosen < 0 ? steps.length - 1 : chosen;
    this.slider.max = String(steps.length - 1);
    this.slider.valueAsNumber = at;
    if (this.playing) this.#playOn(at);
  }

  /**
   * Early steps change the most, so each is shown, and for longer.
   * @param {number} at
   */
  #playOn(at) {
    clearTimeout(this.#timer);
    const wait = Math.max(100, 800 / Math.sqrt(at + 1));
    this.#timer = setTimeout(() => this.#goTo(Math.floor(1.08 * at) + 1), wait);
  }

  /** @param {number} at */
  #goTo(at) {
    this.step = at < this.#steps.length - 1 ? this.#steps[at] : null;
    if (this.step === null) this.#setPlaying(false);
    this.#onChange();
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    clearTimeout(this.#timer);
    this.playing = playing;
    write(this.button, playing ? "Pause" : "Play");
  }
}
