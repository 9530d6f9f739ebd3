// Reads a number in the ways that people write one, and compares it with the right one.
"use strict";

/**
 * @typedef {object} Reading
 * @property {number} value
 * @property {number} step The worth of the last digit; 0 for a fraction.
 * @property {number} digits How many are significant.
 *
 * @typedef {{value: number, within: number, whole: boolean}} Answer
 * @typedef {"right" | "rough" | "close" | "sign" | "percent" | "wrong" | "unread"} Mark
 */

/**
 * Returns what a number with no sign may mean: "1,580" has two readings.
 * @param {string} text
 * @returns {Reading[]}
 */
function readDecimal(text) {
  const forms = [
    /^(\d*)(?:[.,](\d*))?$/,
    /^([1-9]\d{0,2}(?:[, ']\d{3})+)(?:\.(\d+))?$/,
    /^([1-9]\d{0,2}(?:[. ']\d{3})+)(?:,(\d+))?$/,
  ];
  return forms.flatMap((form) => {
    const [, grouped = "", decimals = ""] = form.exec(text.trim()) ?? [];
    const figures = grouped.replace(/\D/g, "") + decimals;
    if (!figures) return [];
    const value = Number(`${figures}e-${decimals.length}`);
    const digits = figures.replace(/^0+/, "").length;
    return [{ value, step: 10 ** -decimals.length, digits }];
  });
}

/**
 * Returns what a text may mean, such as "−0,16", "16 %", "37/231" or "1.6e-1".
 * @param {string} typed
 * @returns {Reading[]}
 */
function readNumber(typed) {
  const text = typed
    .replace(/[¼-¾⅐-⅞]/g, " $&")
    .replace(/[⁻⁰¹²³⁴-⁹]+/g, "^$&")
    .normalize("NFKC")
    .replace(/[−–]/g, "-")
    .replace("⁄", "/")
    .replace(/ *[x×*·] *10 *(\^|\*\*)/, "e")
    .trim();
  const parts = /^([+-]?)([\d.,' /]+)(?:e([+-]?\d{1,3}))? *(%?)$/i.exec(text);
  if (!parts) return [];
  const [, sign, body, power = 0, percent] = parts;
  const fraction = /^ *(?:(\d+) +(?=\d\d? *\/))?([^/]+)\/([^/]+)$/.exec(body);
  const readings = fraction
    ? readDecimal(fraction[2]).flatMap((above) =>
        readDecimal(fraction[3]).map((below) => ({
          value: Number(fraction[1] ?? 0) + above.value / below.value,
          step: 0,
          digits: Infinity,
        })),
      )
    : readDecimal(body);
  const scale = 10 ** (Number(power) - (percent ? 2 : 0));
  return readings
    .map(({ value, step, digits }) => ({
      value: (sign === "-" ? -scale : scale) * value,
      step: scale * step,
      digits,
    }))
    .filter(({ value }) => Number.isFinite(value));
}

/**
 * @param {Reading} reading
 * @param {Answer} answer
 */
function agrees({ value, step, digits }, answer) {
  const rounding = Math.max(digits > 1 ? step / 2 : 0, Math.abs(answer.value) / 1000);
  const allowed = Math.max(answer.within, answer.whole ? 0 : rounding);
  return Math.abs(value - answer.value) <= allowed + 1e-12 * Math.abs(answer.value);
}

/**
 * @param {string} text
 * @param {Answer} answer
 * @returns {Mark}
 */
function markNumber(text, answer) {
  const readings = readNumber(text);
  /** @param {(reading: Reading) => Partial<Reading>} change */
  const rightWith = (change) =>
    readings.some((each) => agrees({ ...each, ...change(each) }, answer));
  if (!readings.length) return "unread";
  if (rightWith(() => ({}))) return "right";
  if (rightWith(({ value }) => ({ digits: value ? 2 : 0 }))) return "rough";
  if (rightWith(({ value }) => ({ value: -value }))) return "sign";
  const share = !text.includes("%") && Math.abs(answer.value) <= 1;
  if (
    share &&
    rightWith((each) => ({ value: each.value / 100, step: each.step / 100 }))
  )
    return "percent";
  const near = readings.some(({ value }) => Math.abs(value / answer.value - 1) < 0.02);
  return near && !answer.whole ? "close" : "wrong";
}
