// Shows how good a model is: its errors, ROC curve, confusion matrix and learning curve.

/** @import { Judged, Picture } from "./types.d.ts" */

import { pathThrough, shape } from "./drawing.js";

const [LEFT, TOP, WIDTH, HEIGHT] = [44, 8, 160, 140];

/** @typedef {{title: string, ticks: [share: number, label: string][]}} Axis */

/** @param {number} share */
export const percent = (share) => `${(100 * share).toFixed(1)}%`;

/** @param {number[]} shares Of the chart's width and height. */
const onChart = ([x, y]) => [LEFT + x * WIDTH, TOP + (1 - y) * HEIGHT];

/**
 * @param {string} kind
 * @param {number[][]} corners
 */
const curve = (kind, corners) =>
  shape("path", { class: kind, d: pathThrough(corners.map(onChart)) });

/**
 * @param {SVGElement} svg
 * @param {Axis} across
 * @param {Axis} up
 * @param {Element[]} marks
 */
function chart(svg, across, up, marks) {
  const [bottom, centred] = [TOP + HEIGHT, { "text-anchor": "middle" }];
  const turned = `translate(11 ${TOP + HEIGHT / 2}) rotate(-90)`;
  svg.setAttribute("viewBox", `0 0 ${LEFT + WIDTH + 16} ${bottom + 36}`);
  svg.replaceChildren(
    shape("rect", { x: LEFT, y: TOP, width: WIDTH, height: HEIGHT }),
    ...across.ticks.map(([x, label]) =>
      shape("text", { x: LEFT + x * WIDTH, y: bottom + 15, ...centred }, label),
    ),
    ...up.ticks.map(([y, label]) =>
      shape(
        "text",
        { x: LEFT - 4, y: bottom - y * HEIGHT + 4, "text-anchor": "end" },
        label,
      ),
    ),
    shape("text", { x: LEFT + WIDTH / 2, y: bottom + 31, ...centred }, across.title),
    shape("text", { transform: turned, ...centred }, up.title),
    ...marks,
  );
}

/**
 * @param {boolean} tested
 * @param {number} top
 */
function legend(tested, top) {
  return ["training", "test"].slice(0, tested ? 2 : 1).flatMap((kind, row) => {
    const [x, y] = [LEFT + WIDTH - 76, top + 14 * row];
    return [
      shape("path", { class: kind, d: `M${x} ${y}h22` }),
      shape("text", { x: x + 27, y: y + 4 }, kind),
    ];
  });
}

/**
 * @param {HTMLElement} figure
 * @param {Judged} training
 * @param {Judged | null | undefined} test
 */
function showRoc(figure, training, test) {
  const { area, outcomes } = test ?? training;
  const [TP, FP, FN, TN] = outcomes;
  const rates = [FP / (FP + TN), TP / (TP + FN)];
  const [cx, cy] = onChart(rates);
  /** @type {Axis["ticks"]} */
  const ticks = [0, 0.5, 1].map((share) => [share, String(share)]);
  const svg = one(figure, "svg", SVGElement);
  chart(
    svg,
    { title: "False positive rate", ticks },
    { title: "True positive rate", ticks },
    [
      curve("training", training.roc),
      curve("test", test?.roc ?? []),
      shape("circle", { cx, cy, r: 4.5 }),
      ...legend(Boolean(test), TOP + HEIGHT - 26),
    ],
  );
  const caption = `ROC curve: ${test ? "test" : "training"} AUC ${area.toFixed(3)}`;
  one(figure, "figcaption", HTMLElement).textContent = caption;
  svg.ariaLabel =
    `ROC curve. At the threshold, the false positive rate is ${percent(rates[0])}, ` +
    `and the true positive rate is ${percent(rates[1])}.`;
}

/**
 * @param {HTMLElement} figure
 * @param {NonNullable<Picture["curve"]>} rows
 * @param {number} shown The step that the plot shows.
 * @param {string} name Of a step.
 */
function showCurve(figure, rows, shown, name) {
  const [first, last] = [rows[0][0], rows[rows.length - 1][0]];
  const logarithmic = last > 20;
  /** @param {number} step */
  const along = (step) =>
    logarithmic
      ? Math.log1p(step - first) / Math.log1p(last - first)
      : (step - first) / (last - first);
  const worst = Math.max(...rows.flatMap(([, training, test = 0]) => [training, test]));
  const top = Math.min(1, 0.2 * Math.ceil(worst / 0.2 + 0.3));
  const between = [10, 100, 1000].filter((step) => logarithmic && along(step) < 0.82);
  const tested = rows[0].length > 2;
  const now = Math.min(1, Math.max(0, along(shown) || 0));
  const svg = one(figure, "svg", SVGElement);
  chart(
    svg,
    {
      title: logarithmic ? `${name} (log scale)` : name,
      ticks: [first, ...between, last].map((step) => [along(step), String(step)]),
    },
    {
      title: "Error, %",
      ticks: [0, 0.5, 1].map((share) => [share, (100 * share * top).toFixed(0)]),
    },
    [
      curve(
        "now",
        [0, 1].map((y) => [now, y]),
      ),
      curve(
        "training",
        rows.map(([step, error]) => [along(step), error / top]),
      ),
      curve(
        "test",
        tested ? rows.map(([step, , error = 0]) => [along(step), error / top]) : [],
      ),
      ...legend(tested, TOP + 12),
    ],
  );
  svg.ariaLabel =
    `Error during training. The training error goes from ${percent(rows[0][1])} ` +
    `to ${percent(rows[rows.length - 1][1])}.`;
}

/**
 * @param {HTMLElement} side
 * @param {Picture} picture
 * @param {{stepName: string, folded: boolean, costed: boolean}} context
 */
export function showResults(side, picture, { stepName, folded, costed }) {
  const { training, test, curve: rows, step = 0 } = picture;
  /** @param {string} selector */
  const part = (selector) => one(side, selector, HTMLElement);
  part(".pg-training").textContent = training ? percent(training.error) : "–";
  part(".pg-test-name").textContent = folded ? "Cross-validation error" : "Test error";
  part(".pg-test").textContent = test ? percent(test.error) : "–";
  part(".pg-loss").textContent = test ? test.loss.toFixed(3) : "–";
  part("div:has(> .pg-loss)").hidden = !costed;
  part(".pg-results").hidden = !training;
  if (!training) return;

  showRoc(part(".pg-roc"), training, test);
  part(".pg-curve").hidden = !rows;
  if (rows) showCurve(part(".pg-curve"), rows, step, stepName);
  const [TP, FP, FN, TN] = (test ?? training).outcomes;
  all(side, ".pg-confusion b", HTMLElement).forEach((cell, at) => {
    cell.textContent = String([TN, FN, FP, TP][at]);
  });
  const source = test
    ? folded
      ? "cross-validation"
      : "test points"
    : "training points";
  const tied = [TP, FP].some((count) => count % 1) ? ". A tie counts as half." : "";
  part(".pg-confusion caption").textContent = `Confusion matrix: ${source}${tied}`;
}
