// The ROC curve, and the errors during training. With no model, each is an empty frame.

/** @import { Judged, Picture } from "./types.d.ts" */

import { pathThrough, shape, write } from "./drawing.js";

const [LEFT, TOP, WIDTH, HEIGHT] = [42, 8, 164, 140];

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
 * Replaces only the parts that differ. Text is slow to lay out, and seldom changes.
 * @param {SVGElement} svg
 * @param {Element[]} parts
 */
function update(svg, parts) {
  while (svg.children.length > parts.length) svg.lastChild?.remove();
  parts.forEach((part, at) => {
    const old = svg.children[at];
    if (!old) svg.append(part);
    else if (!old.isEqualNode(part)) old.replaceWith(part);
  });
}

/**
 * @param {SVGElement} svg
 * @param {Axis} across
 * @param {Axis} up
 * @param {Element[]} marks
 */
function chart(svg, across, up, marks) {
  const [bottom, centred] = [TOP + HEIGHT, { "text-anchor": "middle" }];
  const turned = `translate(11 ${TOP + HEIGHT / 2}) rotate(-90)`;
  const box = `0 0 ${LEFT + WIDTH + 16} ${bottom + 36}`;
  if (!svg.hasAttribute("viewBox")) svg.setAttribute("viewBox", box);
  update(svg, [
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
  ]);
}

/**
 * @param {string[]} names Of the training curve, and of the test curve if there is one.
 * @param {number} top
 */
function legend(names, top) {
  return names.flatMap((name, row) => {
    const [x, y] = [LEFT + WIDTH - 82, top + 14 * row];
    return [
      shape("path", { class: row ? "test" : "training", d: `M${x} ${y}h21` }),
      shape("text", { x: x + 26, y: y + 4 }, name),
    ];
  });
}

/**
 * @param {HTMLElement} figure
 * @param {Judged | undefined} training
 * @param {Judged | null | undefined} test
 * @param {string} name Of the test points.
 */
export function showRoc(figure, training, test, name) {
  const svg = one(figure, "svg", SVGElement);
  const diagonal = [0, 1].map((share) => [share, share]);
  const marks = [curve("chance", diagonal)];
  let caption = "ROC curve";
  svg.ariaLabel = "There is no ROC curve yet.";
  if (training) {
    const { area, outcomes } = test ?? training;
    const [TP, FP, FN, TN] = outcomes;
    const rates = [FP / (FP + TN), TP / (TP + FN)];
    const [cx, cy] = onChart(rates);
    marks.push(
      curve("training", training.roc),
      curve("test", test?.roc ?? []),
      shape("circle", { cx, cy, r: 4.5 }),
      ...legend(test ? ["training", name] : ["training"], TOP + HEIGHT - 26),
    );
    caption = `ROC (${test ? name : "training"} AUC ${area.toFixed(3)})`;
    svg.ariaLabel =
      `ROC curve. At the threshold, the false positive rate is ${percent(rates[0])}, ` +
      `and the true positive rate is ${percent(rates[1])}.`;
  }
  /** @type {Axis["ticks"]} */
  const ticks = [0, 0.5, 1].map((share) => [share, String(share)]);
  const across = { title: "False positive rate", ticks };
  chart(svg, across, { title: "True positive rate", ticks }, marks);
  write(one(figure, "figcaption", HTMLElement), caption);
}

/**
 * @param {HTMLElement} figure
 * @param {NonNullable<Picture["curve"]>} rows
 * @param {number} shown The step that the plot shows.
 * @param {string} name Of a step.
 */
export function showCurve(figure, rows, shown, name) {
  const svg = one(figure, "svg", SVGElement);
  if (rows.length < 2) {
    svg.ariaLabel = "There is no curve of the error during training.";
    return chart(svg, { title: name, ticks: [] }, { title: "Error, %", ticks: [] }, []);
  }
  const [[first, atFirst], [last, atLast]] = [rows[0], rows[rows.length - 1]];
  const logarithmic = last > 20;
  /** @param {number} step */
  const along = (step) =>
    logarithmic
      ? Math.log1p(step - first) / Math.log1p(last - first)
      : (step - first) / (last - first);
  const worst = Math.max(...rows.flatMap(([, training, test = 0]) => [training, test]));
  const top = Math.min(1, 0.2 * Math.ceil(worst / 0.2 + 0.3));
  const between = [10, 100, 1000].filter((step) => logarithmic && along(step) < 0.82);
  /** @type {Axis} */
  const across = {
    title: logarithmic ? `${name} (log scale)` : name,
    ticks: [first, ...between, last].map((step) => [along(step), String(step)]),
  };
  /** @type {Axis} */
  const up = {
    title: "Error, %",
    ticks: [0, 0.5, 1].map((share) => [share, (100 * share * top).toFixed(0)]),
  };
  const now = [0, 1].map((y) => [Math.min(1, Math.max(0, along(shown) || 0)), y]);
  const names = ["training", "test"].slice(0, rows[0].length - 1);
  const errors = names.map((kind, at) => {
    const corners = rows.map((row) => [along(row[0]), (row[at + 1] ?? 0) / top]);
    return curve(kind, corners);
  });
  const marks = [curve("now", shown < last ? now : []), ...errors];
  chart(svg, across, up, [...marks, ...legend(names, TOP + 12)]);
  svg.ariaLabel =
    `Error during training. The training error goes from ${percent(atFirst)} ` +
    `to ${percent(atLast)}.`;
}
