// Connects the tools, and the gestures on both plots, to the stage.

/** @import { Engine } from "./engine.js" */
/** @import { Board } from "./gestures.js" */
/** @import { Stage } from "./stage.js" */

import { catalogue } from "./built.js";
import { followKeys, followPointer } from "./gestures.js";

/** @type {Record<string, string>} */
const HINTS = {
  negative: "Click or tap to add a point. Drag to move one.",
  positive: "Click or tap to add a point. Drag to move one.",
  delete: "Click or tap a point to delete it.",
  inspect: "Click or tap a place to see the output there.",
};

/**
 * @param {HTMLElement} root
 * @param {Stage} stage
 * @param {Engine} engine
 */
export function connectBoard(root, stage, engine) {
  /** @param {string} selector */
  const part = (selector) => one(root, selector, HTMLElement);
  /** @type {Board} */
  const board = {
    points: () => stage.points,
    tool: () => one(root, ".pg-tools :checked", HTMLInputElement).value,
    change(points, gesture) {
      board.inspect(null, false);
      if (points.length <= catalogue.mostPoints) stage.change({ points }, gesture);
      else engine.say(`The playground holds at most ${catalogue.mostPoints} points.`);
    },
    inspect(place, asked) {
      if (!asked && !engine.wanted) return; // a passing pointer downloads nothing
      for (const side of stage.sides) side.inspect(place, asked);
    },
    showCursor(plot, place) {
      plot.showCursor(place);
      part(".pg-keys").classList.toggle("pg-needed", place !== null);
    },
    speak(words) {
      part(".pg-spoken").textContent = words;
    },
  };
  for (const { view } of stage.sides) {
    followPointer(view.plot, board);
    followKeys(view.plot, board);
  }

  // A browser may restore these controls on a reload, so they are read at the start too.
  function readControls() {
    /** @param {string} selector */
    const checked = (selector) => one(root, selector, HTMLInputElement).checked;
    part(".pg-hint").textContent = HINTS[board.tool()];
    root.classList.toggle("pg-with-test", checked(".pg-show-test"));
    for (const { view } of stage.sides) view.showWorking(checked(".pg-show-working"));
    board.inspect(null, false);
  }
  for (const group of [".pg-tools", ".pg-actions"])
    part(group).addEventListener("input", readControls);
  readControls();

  part(".pg-clear").addEventListener("click", () => {
    const options = { ...stage.scene.options, data: "own" };
    stage.change({ experiment: "", options, points: null });
  });
  part(".pg-undo").addEventListener("click", () => stage.undo());
  root.addEventListener("keydown", (event) => {
    const { ctrlKey, metaKey, shiftKey, key, target } = event;
    const typing = target instanceof Element && target.closest(".pg-editors");
    if (typing || !(ctrlKey || metaKey) || shiftKey || key !== "z") return;
    event.preventDefault();
    stage.undo();
  });
}
