// Lays out every slide once, and then starts reveal.js. In the address, `?short` leaves
// out the optional slides, and `?handout` shows all the slides on one page, to print.

const SMALLEST_TYPE = 20; // in pixels, on a slide that is 720 high
const SMALLEST_PANEL = 1.3; // times its size in the book; type gives way to keep this
const LARGEST_PANEL = 1.9; // a larger one would be blurred

/**
 * Arranges the panels of a figure in the rows that make them largest. Returns their scale.
 * @param {HTMLElement} figure
 */
function fitPanels(figure) {
  const images = all(figure, "img:not([hidden])", HTMLImageElement);
  const [width, height] = ["width", "height"].map((side) =>
    Number(images[0].getAttribute(side)),
  );
  const widths = images.map((_, k) =>
    Math.min(
      figure.clientWidth / (k + 1),
      (figure.clientHeight / Math.ceil(images.length / (k + 1))) * (width / height),
      LARGEST_PANEL * width,
    ),
  );
  const widest = Math.max(...widths);
  figure.style.setProperty("--columns", String(widths.lastIndexOf(widest) + 1));
  figure.style.setProperty("--panel-width", `${Math.floor(widest)}px`);
  return widest / width;
}

/**
 * Fits a column's figures, and shrinks its formulas, tables, code and boxes if it must.
 * @param {HTMLElement} column
 */
function fitColumn(column) {
  const blocks = all(column, ":scope > :is(div.math, table, .ll-fit)", HTMLElement);
  /** @param {HTMLElement} block */
  const shrink = (block) => {
    const size = parseFloat(getComputedStyle(block).fontSize);
    if (size > SMALLEST_TYPE) block.style.fontSize = `${size - 1}px`;
    return size > SMALLEST_TYPE;
  };
  for (const block of blocks) {
    while (block.scrollWidth > column.clientWidth && shrink(block));
  }
  const figures = all(column, ".ll-panels", HTMLElement);
  const bottom = (/** @type {Element} */ it) => it.getBoundingClientRect().bottom;
  const crowded = () =>
    Math.min(...figures.map(fitPanels)) < SMALLEST_PANEL ||
    bottom(column.lastElementChild ?? column) > bottom(column) + 1;
  while (crowded() && blocks.filter(shrink).length);
}

/**
 * Numbers the steps of a slide. Each row of a derivation but the first is a step.
 * @param {HTMLElement} slide
 */
function numberSteps(slide) {
  for (const formula of slide.querySelectorAll("div.math.ll-steps")) {
    const rows = formula.querySelector("mjx-itable")?.children ?? [];
    for (const row of [...rows].slice(1)) row.classList.add("fragment");
  }
  let step = -1;
  for (const part of all(slide, ".fragment", HTMLElement)) {
    if (!part.classList.contains("ll-together")) step += 1;
    part.dataset.fragmentIndex = String(step);
  }
}

function skipOptional() {
  const slides = Reveal.getSlides();
  const here = slides.indexOf(Reveal.getCurrentSlide());
  const next = slides.findIndex((it, at) => at > here && !it.matches(".ll-optional"));
  if (next >= 0) Reveal.slide(next, 0, -1);
}

function leaveControl() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/**
 * reveal.js ignores keys while a control has the focus. A remote control sends Page Down
 * and Page Up, so these two must turn the page all the same.
 * @param {KeyboardEvent} event
 */
function keyOnControl(event) {
  if (!["Escape", "PageDown", "PageUp"].includes(event.key)) return;
  event.preventDefault();
  event.stopPropagation();
  leaveControl();
  if (event.key === "PageDown") Reveal.next();
  if (event.key === "PageUp") Reveal.prev();
}

/** @param {HTMLElement} deck */
async function present(deck) {
  deck.classList.add("reveal");
  await Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    minScale: 0.1,
    maxScale: 4,
    center: false,
    display: "flex",
    hash: true,
    transition: "none",
    controls: matchMedia("(hover: none)").matches,
    scrollActivationWidth: null,
    defaultTiming: 120, // so that the speaker view shows the pace
    plugins: [RevealNotes],
  });
  Reveal.addKeyBinding(
    { keyCode: 88, key: "X", description: "Skip the optional slides" },
    skipOptional,
  );
  Reveal.addKeyBinding(
    { keyCode: 69, key: "E", description: "Go to the explorer's controls" },
    () => {
      const controls = "input[type=range], input:checked";
      all(Reveal.getCurrentSlide(), controls, HTMLInputElement)[0]?.focus();
    },
  );
  Reveal.on("slidechanged", leaveControl);
  for (const button of deck.querySelectorAll(".ll-skip-optional"))
    button.addEventListener("click", skipOptional);
  for (const form of all(deck, ".ll-explorer form", HTMLFormElement))
    form.addEventListener("keydown", keyOnControl);
}

async function prepareDeck() {
  const deck = one(document, ".ll-deck", HTMLElement);
  const options = new URLSearchParams(location.search);
  if (options.has("short"))
    for (const slide of deck.querySelectorAll(".ll-optional")) slide.remove();
  await MathJax.startup.promise;
  deck.getBoundingClientRect(); // A layout starts the fonts loading.
  await document.fonts.ready;
  all(deck, ".ll-column", HTMLElement).forEach(fitColumn);
  all(deck, ".ll-slide", HTMLElement).forEach(numberSteps);
  if (options.has("handout")) deck.classList.add("ll-handout");
  else await present(deck);
  deck.classList.add("ll-ready");
}

/** @type {Promise<void> | undefined} */
let preparingDeck;

/** Resolves once the slides are in view. */
function deckIsReady() {
  preparingDeck ??= prepareDeck();
  return preparingDeck;
}

document.addEventListener("DOMContentLoaded", deckIsReady);
