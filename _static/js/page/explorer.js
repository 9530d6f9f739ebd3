// Connects each explorer's controls to the frames that were drawn when the book was built.
// The frames are listed as itertools.product lists them: the last control varies fastest.
"use strict";

/** @typedef {{sources: string[], frames: {panels: number[], alt: string}[]}} Frames */

/**
 * Shows the value of each slider, and returns the number of the frame that is asked for.
 * @param {HTMLFormElement} form
 */
function readControls(form) {
  let index = 0;
  for (const control of form.querySelectorAll(".ll-control")) {
    const input = one(control, "input[type=range], input:checked", HTMLInputElement);
    let count = control.querySelectorAll("input").length;
    if (input.dataset.texts) {
      /** @type {string[]} */
      const texts = JSON.parse(input.dataset.texts);
      const text = texts[Number(input.value)];
      const output = one(control, "output", HTMLOutputElement);
      output.textContent = text;
      output.style.minWidth = `${Math.max(...texts.map((each) => each.length)) + 0.5}ch`;
      input.setAttribute("aria-valuetext", text);
      count = texts.length;
    }
    index = index * count + Number(input.value);
  }
  return index;
}

/**
 * Arranges the panels so that they share the screen with the controls.
 * @param {HTMLElement} explorer
 */
function fitToScreen(explorer) {
  const images = all(explorer, ".ll-panels img", HTMLImageElement);
  const [drawnWidth, drawnHeight] = ["width", "height"].map((side) =>
    Number(images[0].getAttribute(side)),
  );
  const bar = one(document, ".ll-bar", HTMLElement).offsetHeight;
  const controls = one(explorer, "form", HTMLFormElement).offsetHeight;
  // Unlike innerHeight, this does not change as a phone hides its address bar.
  const height = Math.max(
    120,
    document.documentElement.clientHeight - bar - controls - 24,
  );
  const width = explorer.clientWidth - 10;
  const widths = images.map((_, k) => {
    const rows = Math.ceil(images.length / (k + 1));
    return Math.min(
      width / (k + 1),
      ((height / rows) * drawnWidth) / drawnHeight,
      1.2 * drawnWidth,
    );
  });
  // Panels stay side by side unless stacking them makes small ones clearly larger.
  const enough = Math.min(0.8 * drawnWidth, 0.9 * Math.max(...widths));
  const best = widths.findLastIndex((each) => each >= enough);
  explorer.style.setProperty("--columns", String(best + 1));
  explorer.style.setProperty("--panel-width", `${Math.floor(widths[best])}px`);
}

/** @param {HTMLElement} explorer */
function connectExplorer(explorer) {
  /** @type {Frames} */
  const { sources, frames } = JSON.parse(explorer.dataset.frames ?? "");
  const form = one(explorer, "form", HTMLFormElement);
  const images = all(explorer, ".ll-panels img", HTMLImageElement);

  // Fetch the other frames only once the reader reaches for a control.
  /** @type {HTMLImageElement[]} */
  let fetched;
  const fetchFrames = () => (fetched ??= sources.map((src) => make("img", { src })));

  form.addEventListener("input", () => {
    const frame = frames[readControls(form)];
    for (const [at, source] of frame.panels.entries()) images[at].src = sources[source];
    images[0].alt = frame.alt;
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("pointerenter", fetchFrames);
  form.addEventListener("focusin", fetchFrames);
  readControls(form);
}

/**
 * For a page of the book. A slide has its own layout.
 * @param {HTMLElement} explorer
 */
function keepOnScreen(explorer) {
  const form = one(explorer, "form", HTMLFormElement);
  form.addEventListener("change", () => explorer.scrollIntoView({ block: "nearest" }));
  addEventListener("resize", () => fitToScreen(explorer));
  new ResizeObserver(() => requestAnimationFrame(() => fitToScreen(explorer))).observe(
    form,
  );
  fitToScreen(explorer);
}

document.addEventListener("DOMContentLoaded", () => {
  all(document, ".ll-explorer", HTMLElement).forEach(connectExplorer);
  all(document, "main .ll-explorer", HTMLElement).forEach(keepOnScreen);
});
