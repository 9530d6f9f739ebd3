// Draws the plane: the points, the model's regions and boundary, and its working.

/** @import { Inspected, Line, Picture, Place, Point, Working } from "./types.d.ts" */

import { catalogue } from "./built.js";
import { pathThrough, shade, shape } from "./drawing.js";

const WIDTH = 480; // in the units of the SVG
const { edge } = catalogue;

/** @param {Place | Point} place */
const onPlot = ([x1, x2]) => [x1, -x2].map((x) => ((x + edge) * WIDTH) / (2 * edge));

/**
 * @param {Point} point
 * @param {number} r
 */
function circle(point, r) {
  const [x, y] = onPlot(point);
  return `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
}

/**
 * Returns the path of a disc for a negative point, or of a triangle for a positive one.
 * @param {Point} point
 * @param {number} r
 */
function marker(point, r) {
  if (!point[2]) return circle(point, r);
  const [x, y] = onPlot(point);
  return `M${x} ${y - 1.45 * r}l${1.25 * r} ${2.2 * r}h${-2.5 * r}z`;
}

/** @param {Place[][]} lines */
const pathOf = (lines) => lines.map((line) => pathThrough(line.map(onPlot))).join("");

/** @param {Line} line */
const drawLine = ([kind, places]) =>
  shape("path", { class: kind, d: pathOf([places]) });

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
  /** @type {Working | undefined} */
  #working;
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
    const [group, points] = [this.#part(".pg-points"), this.#points];
    // The working may be that of a model with more or fewer points.
    const { sizes = [], rings = [] } = this.#working ?? {};
    const [sized, ringed] = [sizes, rings].map(
      ({ length }) => length === points.length,
    );
    while (group.children.length > points.length) group.lastChild?.remove();
    points.forEach((point, at) => {
      const area = sized ? Math.min(9, Math.max(0.25, sizes[at])) : 1;
      const d = marker(point, 5 * Math.sqrt(area));
      const element = group.children[at] ?? group.appendChild(shape("path", {}));
      if (element.getAttribute("d") === d) return;
      element.setAttribute("d", d);
      element.setAttribute("class", point[2] ? "positive" : "negative");
    });
    const around = points.map((point, at) =>
      ringed && rings[at] ? circle(point, 9.5) : "",
    );
    this.#setPath(".pg-rings", around.join(""));
  }

  /**
   * @param {string} selector
   * @param {string} d
   */
  #setPath(selector, d) {
    const path = this.#part(selector);
    if (path.getAttribute("d") !== d) path.setAttribute("d", d);
  }

  /**
   * @param {Picture} picture
   * @param {boolean} withWorking
   */
  showModel({ regions, working }, withWorking) {
    const { shading = "", boundary = [], dashed = [] } = regions ?? {};
    const canvas = one(this.element, "canvas", HTMLCanvasElement);
    shade(canvas, shading, 0.27);
    // The centres of the outer pixels belong on the plot's edge.
    canvas.style.scale = String(canvas.width / (canvas.width - 1));
    this.#part(".pg-boundary").setAttribute("d", pathOf(boundary));
    this.#setPath(".pg-dashed", withWorking ? pathOf(dashed) : "");
    this.#working = withWorking ? working : undefined;
    this.#part(".pg-lines").replaceChildren(
      ...(this.#working?.lines ?? []).map(drawLine),
    );
    this.#drawPoints();
  }

  /** @param {Inspected | null} answer */
  showProbe(answer) {
    /** @type {Line[]} */
    const lines = answer
      ? [...answer.lines, ["place", [answer.place, answer.place]]]
      : [];
    this.#part(".pg-probe").replaceChildren(...lines.map(drawLine));
  }

  /** @param {Place | null} place */
  showCursor(place) {
    const arms = "m-16 0h9m14 0h9m-16 -16v9m0 14v9";
    const d = place ? pathThrough([onPlot(place)]) + arms : "";
    this.#part(".pg-cursor").setAttribute("d", d);
  }
}
