// Draws the plane: the points, the model's regions and boundary, and its working.

/** @import { Line, Picture, Place, Point } from "./types.d.ts" */

import { catalogue } from "./built.js";
import { contour, pathThrough, shade, shape, unpack } from "./drawing.js";

const WIDTH = 480; // in the units of the SVG
const { edge } = catalogue;

/** @param {Place | Point} place */
const onPlot = ([x1, x2]) => [x1, -x2].map((x) => ((x + edge) * WIDTH) / (2 * edge));

/**
 * Returns the path of a disc for a negative point, or of a triangle for a positive one.
 * @param {Point} point
 * @param {number} r
 */
function marker(point, r) {
  const [x, y] = onPlot(point);
  if (!point[2])
    return `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
  return `M${x} ${y - 1.4 * r}l${1.25 * r} ${2.2 * r}h${-2.5 * r}z`;
}

/** @param {Line} line */
const drawLine = ([kind, places]) =>
  shape("path", { class: kind, d: pathThrough(places.map(onPlot)) });

function axes() {
  const parts = [];
  for (let tick = 1 - edge; tick < edge; tick++) {
    const [x, y] = onPlot([tick, tick]);
    const label = String(tick).replace("-", "−");
    parts.push(
      shape("path", { d: `M${x} ${WIDTH}v-5M0 ${y}h5` }),
      shape("text", { x, y: WIDTH - 9, "text-anchor": "middle" }, label),
      shape("text", { x: 9, y: y + 4 }, label),
    );
  }
  return [
    ...parts,
    shape("text", { x: WIDTH - 24, y: WIDTH - 9, class: "pg-name" }, "x₁"),
    shape("text", { x: 9, y: 18, class: "pg-name" }, "x₂"),
  ];
}

export class Plot {
  /** @type {Point[]} */
  #points = [];
  /** @type {number[]} */
  #sizes = [];
  /** @type {Point[]} */
  #test = [];

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.#part("svg").setAttribute("viewBox", `0 0 ${WIDTH} ${WIDTH}`);
    this.#part(".pg-axes").append(...axes());
  }

  /** @param {string} selector */
  #part(selector) {
    return one(this.element, selector, SVGElement);
  }

  /**
   * Returns the place under the pointer, which may lie outside the plot.
   * @param {{clientX: number, clientY: number}} pointer
   * @returns {Place}
   */
  placeOf({ clientX, clientY }) {
    const { left, top, width } = this.#part("svg").getBoundingClientRect();
    const scale = (2 * edge) / width;
    return [(clientX - left) * scale - edge, edge - (clientY - top) * scale];
  }

  /**
   * @param {Point[]} points
   * @param {Point[]} test
   */
  showPoints(points, test) {
    if (points.length !== this.#points.length) this.#sizes = [];
    this.#points = points;
    this.#drawPoints();
    if (test === this.#test) return;
    this.#test = test;
    ["negative", "positive"].forEach((name, y) => {
      const markers = test.map((point) => (point[2] === y ? marker(point, 2) : ""));
      this.#part(`.pg-test-points .${name}`).setAttribute("d", markers.join(""));
    });
  }

  /** Touches only the markers that have changed, which in a drag is one. */
  #drawPoints() {
    const group = this.#part(".pg-points");
    while (group.children.length > this.#points.length) group.lastChild?.remove();
    this.#points.forEach((point, at) => {
      const area = Math.min(12, Math.max(0.2, this.#sizes[at] ?? 1));
      const d = marker(point, 5 * Math.sqrt(area));
      const element = group.children[at] ?? group.appendChild(shape("path", {}));
      if (element.getAttribute("d") === d) return;
      element.setAttribute("d", d);
      element.setAttribute("class", point[2] ? "positive" : "negative");
    });
  }

  /**
   * @param {Picture} picture
   * @param {boolean} withWorking
   */
  showModel({ field = "", levels = [], working }, withWorking) {
    const scores = unpack(field);
    const { lines = [], rings = [], sizes = [] } = (withWorking && working) || {};
    /** @param {number} level */
    const at = (level) => (scores.length ? contour(scores, level, WIDTH) : "");
    shade(one(this.element, "canvas", HTMLCanvasElement), scores, 0.3);
    this.#part(".pg-boundary").setAttribute("d", at(0));
    this.#part(".pg-levels").setAttribute(
      "d",
      withWorking ? levels.map(at).join("") : "",
    );
    this.#part(".pg-lines").replaceChildren(...lines.map(drawLine));
    this.#part(".pg-rings").replaceChildren(
      ...rings.map(onPlot).map(([cx, cy]) => shape("circle", { cx, cy, r: 9.5 })),
    );
    this.#sizes = sizes.length === this.#points.length ? sizes : [];
    this.#drawPoints();
  }

  /** @param {Line[]} lines */
  showProbe(lines) {
    this.#part(".pg-probe").replaceChildren(...lines.map(drawLine));
  }

  /** @param {Place | null} place */
  showCursor(place) {
    const arms = "m-16 0h9m14 0h9m-16 -16v9m0 14v9";
    const d = place ? pathThrough([onPlot(place)]) + arms : "";
    this.#part(".pg-cursor").setAttribute("d", d);
  }
}
