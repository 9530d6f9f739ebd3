// Turns the mouse, a finger and the keyboard on a plot into changes to the points.

/** @import { Plot } from "./plot.js" */
/** @import { Place, Point } from "./types.d.ts" */

import { catalogue } from "./built.js";

/**
 * What the gestures act on.
 * @typedef {object} Board
 * @property {() => Point[]} points
 * @property {() => string} tool One of negative, positive, delete and inspect.
 * @property {(points: Point[], gesture?: object) => void} change
 *   The changes of one gesture are undone together.
 * @property {(place: Place | null, asked: boolean) => void} inspect
 *   `asked` is false when the pointer is only passing over.
 * @property {(plot: Plot, place: Place | null) => void} showCursor The keyboard's.
 * @property {(words: string) => void} speak For a screen reader.
 */

const REACH = { mouse: 9, finger: 16 }; // pixels from a point that still pick it
const ON_POINT = 7; // pixels; a click that is further from every point adds a new one
const SLIP = 4; // pixels that a click may move before it is a drag
/** @type {Record<string, Place>} */
const ARROWS = {
  ArrowLeft: [-0.1, 0],
  ArrowRight: [0.1, 0],
  ArrowUp: [0, 0.1],
  ArrowDown: [0, -0.1],
};

/**
 * Returns the nearest place that lies in the plot, and that a link can hold exactly.
 * @param {number[]} place
 * @returns {Place}
 */
function snapped(place) {
  const { edge } = catalogue;
  const [x1, x2] = place.map((x) => Math.min(edge, Math.max(-edge, x)));
  return [Math.round(100 * x1) / 100, Math.round(100 * x2) / 100];
}

/**
 * Returns the number of the nearest point within reach, or −1.
 * @param {Plot} plot
 * @param {Point[]} points
 * @param {Place} place
 * @param {number} pixels
 */
function nearest(plot, points, [x1, x2], pixels) {
  const reach = (pixels * 2 * catalogue.edge) / plot.element.clientWidth;
  const distances = points.map(([p1, p2]) => Math.hypot(p1 - x1, p2 - x2));
  return distances.lastIndexOf(Math.min(reach, ...distances));
}

/** @param {Place | Point} place */
function describe([x1, x2, y]) {
  const kind = y === undefined ? "Cursor" : y ? "Positive point" : "Negative point";
  return `${kind} at ${x1}, ${x2}.`;
}

/**
 * Uses a tool at a place. On a point, the tool of a class gives the point that class.
 * @param {Board} board
 * @param {string} tool
 * @param {Place} place
 * @param {number} at The point there, or −1.
 */
function use(board, tool, place, at) {
  const [points, y] = [board.points(), Number(tool === "positive")];
  if (tool === "inspect") board.inspect(place, true);
  else if (tool === "delete") {
    if (at >= 0) board.change(points.toSpliced(at, 1));
    board.speak(
      at < 0 ? "There is no point here." : `Deleted. ${points.length - 1} left.`,
    );
  } else if (at < 0) {
    board.change([...points, [...place, y]]);
    if (board.points() !== points) board.speak(`Added. ${describe([...place, y])}`);
  } else {
    const [x1, x2, old] = points[at];
    if (old !== y) board.change(points.with(at, [x1, x2, y]));
    board.speak(describe([x1, x2, y]));
  }
}

/**
 * @param {Plot} plot
 * @param {Board} board
 */
export function followPointer(plot, board) {
  const { element } = plot;
  /** @type {{from: PointerEvent, at: number, start?: Point, moved: boolean} | null} */
  let press = null;

  /** @param {PointerEvent} event */
  function pointUnder(event) {
    const reach = event.pointerType === "mouse" ? REACH.mouse : REACH.finger;
    return nearest(plot, board.points(), plot.placeOf(event), reach);
  }

  element.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    const at = board.tool() === "inspect" ? -1 : pointUnder(event);
    press = { from: event, at, start: board.points()[at], moved: false };
    element.setPointerCapture(event.pointerId);
    board.showCursor(plot, null);
  });
  // A finger that lands on a point drags it. Anywhere else, it may scroll the page.
  element.addEventListener(
    "touchstart",
    (event) => press?.start && event.preventDefault(),
    {
      passive: false,
    },
  );
  element.addEventListener("pointermove", (event) => {
    if (!event.isPrimary) return;
    const place = plot.placeOf(event);
    if (!press) {
      element.classList.toggle("pg-over-point", pointUnder(event) >= 0);
      return board.inspect(snapped(place), false);
    }
    const { from, at, start } = press;
    press.moved ||=
      Math.hypot(event.clientX - from.clientX, event.clientY - from.clientY) > SLIP;
    if (board.tool() === "inspect") return board.inspect(snapped(place), false);
    if (!press.moved || !start || at >= board.points().length) return;
    const origin = plot.placeOf(from);
    const to = snapped([0, 1].map((j) => start[j] + place[j] - origin[j]));
    board.change(board.points().with(at, [...to, start[2]]), press);
  });
  element.addEventListener("pointerup", (event) => {
    if (!event.isPrimary || !press) return;
    const { moved, at } = press;
    press = null;
    if (moved) return;
    const [tool, place] = [board.tool(), snapped(plot.placeOf(event))];
    const hit = tool === "delete" ? at : nearest(plot, board.points(), place, ON_POINT);
    use(board, tool, place, hit);
  });
  element.addEventListener("pointercancel", () => {
    press = null;
  });
  element.addEventListener("pointerleave", ({ pointerType }) => {
    if (pointerType !== "touch") board.inspect(null, false);
  });
}

/**
 * @param {Plot} plot
 * @param {Board} board
 */
export function followKeys(plot, board) {
  const { element } = plot;
  /** @type {Place} */
  let cursor = [0, 0];
  let visited = -1; // the last point that the cursor was on
  let gesture = {};

  /** Prefers the point in hand to any other that it passes over. */
  function pointHere() {
    const [x1, x2] = board.points()[visited] ?? [];
    if (x1 === cursor[0] && x2 === cursor[1]) return visited;
    return nearest(plot, board.points(), cursor, 5);
  }

  /**
   * @param {Place} step
   * @param {boolean} carrying
   */
  function move([d1, d2], carrying) {
    const [points, at] = [board.points(), pointHere()];
    const [x1, x2] = carrying && at >= 0 ? points[at] : cursor;
    cursor = snapped([x1 + d1, x2 + d2]);
    if (carrying && at >= 0) {
      visited = at;
      board.change(points.with(at, [...cursor, points[at][2]]), gesture);
    }
  }

  /** @param {number} by */
  function visit(by) {
    const points = board.points();
    if (!points.length) return;
    visited = (Math.max(visited, by < 0 ? 0 : -1) + by + points.length) % points.length;
    cursor = snapped(points[visited]);
  }

  element.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Shift") return;
    const [key, at] = [event.key.toLowerCase(), pointHere()];
    const step = ARROWS[event.key];
    if (!step || !event.shiftKey) gesture = {};
    if (step || key === "n" || key === "p") {
      if (step) move(step, event.shiftKey);
      else visit(key === "n" ? 1 : -1);
      board.speak(describe(board.points()[pointHere()] ?? cursor));
      board.inspect(cursor, false);
    } else if (key === "enter" || key === " ") use(board, board.tool(), cursor, at);
    else if (key === "delete" || key === "backspace") use(board, "delete", cursor, at);
    else if (key === "c" && at >= 0)
      use(board, board.points()[at][2] ? "negative" : "positive", cursor, at);
    else return;
    event.preventDefault();
    board.showCursor(plot, cursor);
  });
  element.addEventListener("focus", () => {
    if (element.matches(":focus-visible")) board.showCursor(plot, cursor);
  });
  element.addEventListener("blur", () => board.showCursor(plot, null));
}
