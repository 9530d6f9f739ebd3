// Shows how good a model is: its errors, its confusion matrix, and the two charts.

/** @import { Picture } from "./types.d.ts" */

import { percent, showCurve, showRoc } from "./charts.js";
import { write } from "./drawing.js";

/**
 * @param {HTMLElement} side
 * @param {Picture} picture
 * @param {{stepName: string, folded: boolean, costed: boolean}} context
 */
export function showResults(side, picture, { stepName, folded, costed }) {
  const { training, test, curve, step = 0 } = picture;
  /** @param {string} selector */
  const part = (selector) => one(side, selector, HTMLElement);
  write(part(".pg-training"), training ? percent(training.error) : "–");
  write(part(".pg-test-name"), folded ? "Cross-validation error" : "Test error");
  write(part(".pg-test"), test ? percent(test.error) : "–");
  write(part(".pg-loss"), test ? test.loss.toFixed(3) : "–");
  part(".pg-costed").hidden = !costed;

  const name = folded ? "held out" : "test";
  showRoc(part(".pg-roc"), training, test, name);
  part(".pg-curve").hidden = !stepName;
  if (stepName) showCurve(part(".pg-curve"), curve ?? [], step, stepName);

  const [TP, FP, FN, TN] = (test ?? training)?.outcomes ?? [];
  const counts = [TN, FN, FP, TP];
  all(side, ".pg-confusion b", HTMLElement).forEach((cell, at) => {
    write(cell, String(counts[at] ?? "–"));
  });
  const source = test || !training ? name : "training";
  const tied = counts.some((count) => count && count % 1) ? "; a tie is ½" : "";
  write(part(".pg-confusion caption"), `Confusion matrix (${source}${tied})`);
}
