// Small parts of drawings: SVG elements, paths, and a square of scores as colours or lines.

/** @import { Place } from "./types.d.ts" */

import { contours } from "../../runtime/contours.js";

// The two classes' colours in lecturelib/figures/style.py.
const NEGATIVE = [0, 114, 178];
const POSITIVE = [213, 94, 0];

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes))
    element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {number[][]} corners */
export function pathThrough(corners) {
  return corners
    .map(([x, y], at) => `${at ? "L" : "M"}${x.toFixed(1)} ${y.toFixed(1)}`)
    .join("");
}

/** @param {string} field */
export function unpack(field) {
  const bytes = Uint8Array.from(atob(field), (each) => each.charCodeAt(0));
  return new Float32Array(bytes.buffer);
}

/**
 * Colours each place by its predicted class, more strongly far from the threshold.
 * @param {HTMLCanvasElement} canvas
 * @param {Float32Array} scores
 * @param {number} strength From 0 to 1.
 */
export function shade(canvas, scores, strength) {
  canvas.width = canvas.height = Math.sqrt(scores.length);
  if (!scores.length) return;
  const image = new ImageData(canvas.width, canvas.height);
  scores.forEach((score, at) => {
    image.data.set(score > 0 ? POSITIVE : NEGATIVE, 4 * at);
    image.data[4 * at + 3] = 255 * strength * Math.tanh(Math.abs(score) / 2);
  });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}

/**
 * Returns the path along which the scores cross a level, in a square of the given width.
 * @param {Float32Array} scores
 * @param {number} level
 * @param {number} width
 */
export function contour(scores, level, width) {
  const size = Math.sqrt(scores.length);
  const { coordinates } = contours()
    .size([size, size])
    .contour([...scores], level);
  // Each outline is closed along the square's edge, where there is no boundary.
  /** @type {Place[][]} */
  const pieces = [];
  for (const outline of coordinates.flat()) {
    pieces.push([]);
    for (const [x, y] of outline) {
      if (Math.min(x, y) <= 0 || Math.max(x, y) >= size) pieces.push([]);
      else pieces.at(-1)?.push([(x * width) / size, (y * width) / size]);
    }
  }
  return pieces.map(pathThrough).join("");
}
