// The sentences that say what the points are, and what the errors are measured on.

/** @import { Point, Scene, Value } from "./types.d.ts" */

import { catalogue } from "./built.js";

/** @param {Value} data */
function titleOf(data) {
  const { names, values } = catalogue.options.data;
  return names?.[values.indexOf(data)];
}

/**
 * @param {Scene} scene
 * @param {Point[]} points Its training points.
 */
export function nameOfData({ options }, points) {
  return `${titleOf(options.data)} (${points.length})`;
}

/** @param {Point[]} points */
function counts(points) {
  const positive = points.filter(([, , y]) => y).length;
  const first = `Training points: ${points.length - positive} negative and ${positive} positive.`;
  const places = new Set(points.map(([x1, x2, y]) => [x1, x2, y].join()));
  const clash = points.some(([x1, x2, y]) => places.has([x1, x2, 1 - y].join()));
  return clash
    ? `${first} Two points of different classes are in the same place, so no learner can classify both correctly.`
    : first;
}

/** @param {Scene} scene */
function testing({ options, points }) {
  const { folds, testPoints } = catalogue;
  const crossed =
    `The second error comes from ${folds}-fold cross-validation: each point is ` +
    "predicted by a model that was trained without it. With few points, this estimate is rough.";
  if (options.data === "own") return `Your own points have no test set. ${crossed}`;
  if (options.test === "folds") return crossed;
  const drawn = `${testPoints.toLocaleString("en")} new points of the data set “${titleOf(options.data)}”`;
  const noise = options.noise
    ? `, of which about ${options.noise}% have wrong labels`
    : "";
  if (!points) return `The test error is measured on ${drawn}${noise}.`;
  return (
    `You have changed the training points, but the test error is still measured on ${drawn}${noise}. ` +
    "To test on your own points, choose cross-validation."
  );
}

/**
 * @param {Scene} scene
 * @param {Point[]} points Its training points.
 */
export function aboutTheData(scene, points) {
  const { cost } = scene.options;
  const loss =
    cost === 1
      ? ""
      : ` In the average loss, a false negative costs ${cost} and a false positive 1.`;
  return `${counts(points)} ${testing(scene)}${loss}`;
}
