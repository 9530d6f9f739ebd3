// Holds the scene, remembers earlier ones for Undo, and gives each side its part.

/** @import { Engine } from "./engine.js" */
/** @import { Drawn, Picture, Point, Scene, Still, Value } from "./types.d.ts" */

import { built, catalogue } from "./built.js";
import { SIDES } from "./link.js";
import { Side } from "./side.js";

const MOST_UNDONE = 200;
/** The options that decide which points a data set gives. */
const DRAWING = ["data", "n", "noise", "seed"];
/** @type {Drawn} */
const NOTHING = { training: [], test: [] };

/** @param {Scene} scene */
const sampleOf = ({ options }) => DRAWING.map((name) => options[name]).join();

export class Stage {
  scene = Object.values(catalogue.presets)[0];
  /** @type {Point[]} The training points on show. */
  points = [];
  /** @type {Scene[]} */
  earlier = [];
  /** @type {unknown} */
  #gesture;
  /** @type {Map<string, Drawn>} */
  #samples = new Map();
  #drawing = false;
  #engine;
  #onShow;

  /**
   * @param {HTMLElement} root
   * @param {Engine} engine
   * @param {() => void} onShow
   */
  constructor(root, engine, onShow) {
    this.#engine = engine;
    this.#onShow = onShow;
    this.holder = one(root, ".pg-sides", HTMLElement);
    const { content } = one(root, ".pg-side-template", HTMLTemplateElement);
    this.sides = SIDES.map((name, at) => {
      const element = one(document.importNode(content, true), ".pg-side", HTMLElement);
      return new Side(element, name, engine, (choice, control) =>
        this.change({ sides: this.scene.sides.with(at, choice) }, control),
      );
    });
  }

  /**
   * Replaces the whole scene. A preset appears at once, from its still.
   * @param {Scene} scene
   */
  async open(scene) {
    if (this.holder.children.length) this.#remember();
    this.scene = scene;
    /** @type {Still | undefined} */
    let still;
    if (scene === catalogue.presets[scene.experiment])
      still = await built(`stills/${scene.experiment}`).catch(() => undefined);
    if (scene !== this.scene) return;
    if (still) this.#samples.set(sampleOf(scene), still.drawn);
    this.#show(still?.pictures);
  }

  /**
   * @param {Partial<Scene>} parts
   * @param {unknown} [gesture] Changes in a row with the same gesture are undone together.
   */
  change(parts, gesture) {
    this.#remember(gesture);
    this.scene = { ...this.scene, ...parts };
    this.#show();
  }

  /**
   * @param {string} name
   * @param {Value} value
   */
  setOption(name, value) {
    const points = DRAWING.includes(name) ? null : this.scene.points;
    const gesture = points === this.scene.points ? name : undefined;
    this.change({ options: { ...this.scene.options, [name]: value }, points }, gesture);
  }

  undo() {
    this.scene = this.earlier.pop() ?? this.scene;
    this.#gesture = undefined;
    this.#show();
  }

  /** @param {unknown} [gesture] */
  #remember(gesture) {
    if (gesture === undefined || gesture !== this.#gesture)
      this.earlier = [...this.earlier.slice(-MOST_UNDONE), this.scene];
    this.#gesture = gesture;
  }

  /** @param {Picture[]} stills */
  #show(stills = []) {
    const { options, points, sides } = this.scene;
    const drawn =
      options.data === "own" ? NOTHING : this.#samples.get(sampleOf(this.scene));
    if (!drawn) this.#draw();
    // Until Python has drawn a data set's points, the old ones stay.
    this.points = points ?? drawn?.training ?? this.points;
    const test = options.test === "new" ? (drawn ?? NOTHING).test : NOTHING.test;
    for (const side of this.sides.slice(sides.length)) side.remove();
    sides.forEach((choice, at) => {
      const side = this.sides[at];
      if (!side.element.isConnected) this.holder.append(side.element);
      const task = { ...choice, options, points: this.points };
      side.show(task, test, stills[at], Boolean(points ?? drawn));
    });
    this.#onShow();
  }

  async #draw() {
    if (this.#drawing) return;
    this.#drawing = true;
    const scene = this.scene;
    try {
      this.#samples.set(
        sampleOf(scene),
        await this.#engine.call("points", [scene.options]),
      );
    } catch (error) {
      return this.#engine.say(/** @type {Error} */ (error).message);
    } finally {
      this.#drawing = false;
    }
    this.#show();
  }
}
