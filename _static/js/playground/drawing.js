// Small parts of drawings: SVG elements, paths, the shading of outputs, and text.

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

/**
 * Colours each place by its predicted class, more strongly far from the threshold.
 * @param {HTMLCanvasElement} canvas It gets one pixel for each place.
 * @param {string} shading
 * @param {number} strength From 0 to 1.
 */
export function shade(canvas, shading, strength) {
  const shades = Int8Array.from(atob(shading), (each) => each.charCodeAt(0));
  canvas.width = canvas.height = Math.sqrt(shades.length);
  if (!shades.length) return;
  const image = new ImageData(canvas.width, canvas.height);
  shades.forEach((value, at) => {
    image.data.set(value > 0 ? POSITIVE : NEGATIVE, 4 * at);
    image.data[4 * at + 3] = 2 * strength * Math.abs(value);
  });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}

/**
 * Leaves an unchanged text alone. Otherwise the browser would lay it out again, and a
 * screen reader might say it again.
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
