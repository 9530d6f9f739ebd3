// Writes a scene as the part of an address after #, and reads it again. Every value must
// be one that a control offers, so a link can hold nothing else, and never code.

/** @import { Control, Point, Scene } from "./types.d.ts" */

import { catalogue, defaults } from "./built.js";

export const SIDES = ["a", "b"];
const LONGEST = 4000;
const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const STEPS = 100; // of a coordinate, in one unit
const LAST = 2 * catalogue.edge * STEPS;

/** Its message says what is wrong, for the reader. */
export class BadLink extends Error {}

/**
 * A point takes four characters: two for x₁, and two for x₂ and the class.
 * @param {Point[]} points
 */
function writePoints(points) {
  /** @param {number} x */
  const whole = (x) => Math.round((x + catalogue.edge) * STEPS);
  const numbers = points.flatMap(([x1, x2, y]) => [whole(x1), 2 * whole(x2) + y]);
  const pairs = numbers.map((n) => DIGITS[n >> 6] + DIGITS[n & 63]);
  return `${points.length}.${pairs.join("")}.${check(numbers)}`;
}

/** @param {number[]} numbers */
const check = (numbers) => numbers.reduce((sum, n) => (31 * sum + n) % 9973, 0);

/**
 * @param {string} text
 * @returns {Point[]}
 */
function readPoints(text) {
  const [, count, digits, sum] = text.match(/^(\d+)\.([\w-]*)\.(\d+)$/) ?? [];
  if (Number(count) > catalogue.mostPoints)
    throw new BadLink(`it has more than ${catalogue.mostPoints} points`);
  const numbers = (digits?.match(/../g) ?? []).map(
    ([high, low]) => 64 * DIGITS.indexOf(high) + DIGITS.indexOf(low),
  );
  const outside = numbers.some((n, at) => n >> (at % 2) > LAST);
  if (digits?.length !== 4 * Number(count) || check(numbers) !== Number(sum) || outside)
    throw new BadLink("its points are incomplete or damaged");
  /** @param {number} n */
  const real = (n) => (n - LAST / 2) / STEPS;
  return Array.from({ length: Number(count) }, (_, at) => {
    const [first, second] = numbers.slice(2 * at);
    return [real(first), real(second >> 1), second % 2];
  });
}

/** @param {Scene} scene */
function fieldsOf({ experiment, options, points, sides }) {
  const fields = new URLSearchParams(experiment ? { experiment } : {});
  for (const [name, value] of Object.entries(options)) fields.set(name, String(value));
  sides.forEach(({ learner, settings }, at) => {
    fields.set(SIDES[at], learner);
    for (const [name, value] of Object.entries(settings))
      fields.set(`${SIDES[at]}.${name}`, String(value));
  });
  if (points) fields.set("points", writePoints(points));
  fields.set("end", "1"); // without this, a link that was cut short could look whole
  return String(fields);
}

/** @param {Scene} scene */
export function writeLink(scene) {
  const preset = catalogue.presets[scene.experiment];
  const fields = fieldsOf(scene);
  return preset && fieldsOf(preset) === fields ? scene.experiment : fields;
}

/**
 * @param {string} text
 * @returns {Scene}
 */
export function readLink(text) {
  if (text.length > LONGEST)
    throw new BadLink(`it is longer than ${LONGEST.toLocaleString("en")} characters`);
  if (Object.hasOwn(catalogue.presets, text)) return catalogue.presets[text];
  if (!text.includes("=")) throw new BadLink("there is no experiment of that name");
  const fields = new URLSearchParams(text);

  /** @param {string} name */
  function take(name) {
    const value = fields.get(name);
    fields.delete(name);
    return value;
  }

  /**
   * @param {Record<string, Control>} controls
   * @param {string} prefix
   */
  function takeValues(controls, prefix) {
    const values = defaults(controls);
    for (const [name, control] of Object.entries(controls)) {
      const given = take(prefix + name) ?? String(control.default);
      const value = control.values.find((each) => String(each) === given);
      if (value === undefined)
        throw new BadLink(`its value for “${control.label}” is not on offer`);
      values[name] = value;
    }
    return values;
  }

  if (take("end") !== "1") throw new BadLink("its end is missing or damaged");
  const sides = SIDES.slice(0, fields.has("b") ? 2 : 1).map((side) => {
    const learner = take(side) ?? "";
    if (!Object.hasOwn(catalogue.learners, learner))
      throw new BadLink("it does not name one of the playground’s learners");
    const settings = takeValues(catalogue.learners[learner].controls, `${side}.`);
    return { learner, settings };
  });
  const options = takeValues(catalogue.options, "");
  const [experiment, points] = [take("experiment") ?? "", take("points")];
  if (fields.size) throw new BadLink("it has a part that the playground does not know");
  return {
    experiment: Object.hasOwn(catalogue.presets, experiment) ? experiment : "",
    options,
    points: points === null ? null : readPoints(points),
    sides,
  };
}
