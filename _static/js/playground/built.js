// Reads the files that _ext/lecturebook/playground.py wrote during the build.

/** @import { Catalogue, Choice, Control, Values } from "./types.d.ts" */

/** @param {string} name */
export async function built(name) {
  const address = new URL(`../../playground/built/${name}.json`, import.meta.url);
  const response = await fetch(address, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${response.status} for ${address}`);
  return response.json();
}

/** @type {Catalogue} */
export const catalogue = await built("catalogue");

/**
 * @param {Record<string, Control>} controls
 * @returns {Values}
 */
export function defaults(controls) {
  return Object.fromEntries(
    Object.entries(controls).map(([name, control]) => [name, control.default]),
  );
}

/**
 * Returns a learner with its default settings.
 * @param {string} learner
 * @returns {Choice}
 */
export function choiceOf(learner) {
  return { learner, settings: defaults(catalogue.learners[learner].controls) };
}
