// Lets the reader edit a learner's files. Each side has its own edits, which are kept in
// the browser's storage and are never part of a link.

/** @import { Learner } from "./types.d.ts" */

import { built } from "./built.js";

/** @typedef {ReturnType<typeof import("../python/editor.js").createEditor>} Editor */

const KEPT = "Your changes are kept in this browser, for this side only.";
const NOT_KEPT =
  "This browser will not store your changes. Copy them before you leave.";

/** @type {Record<string, string> | undefined} */
let sources;

export class Code {
  /** Counts the presses of Run. */
  runs = 0;
  /** @type {string[]} */
  #files = [];
  #function = "";
  /** @type {Map<string, string | null>} What the reader has typed; null if unchanged. */
  #drafts = new Map();
  /** @type {Map<string, string | null>} What was there at the last Run. */
  #applied = new Map();
  /** @type {Map<string, {box: HTMLElement, editor: Editor}>} One a file, for its undo. */
  #editors = new Map();
  #onRun;

  /**
   * @param {HTMLElement} element
   * @param {string} side
   * @param {() => void} onRun
   */
  constructor(element, side, onRun) {
    this.element = element;
    this.side = side;
    this.#onRun = onRun;
    this.menu = one(element, "select", HTMLSelectElement);
    this.status = one(element, ".pg-saved", HTMLElement);
    this.menu.addEventListener("input", () => this.#showFile());
    one(element, ".pg-run", HTMLElement).addEventListener("click", () => this.#run());
    one(element, ".pg-reset", HTMLElement).addEventListener("click", () =>
      this.restore([this.menu.value]),
    );
  }

  /** @param {string} file */
  #key(file) {
    return `playground:${this.side}:${file}`;
  }

  /** @param {Learner} learner */
  setLearner({ files, function: name }) {
    this.#files = files;
    this.#function = name;
    for (const file of files.filter((file) => !this.#drafts.has(file))) {
      this.#drafts.set(file, recall(this.#key(file)));
      this.#applied.set(file, recall(this.#key(file)));
    }
    this.menu.replaceChildren(...files.map((file) => new Option(file, file)));
    this.#markEdited();
    if (!this.element.hidden) this.#showFile();
  }

  /** The text of each of the learner's files that differs from the book's. */
  get edits() {
    return Object.fromEntries(
      this.#files.flatMap((file) => {
        const text = this.#applied.get(file) ?? null;
        return text === null ? [] : [[file, text]];
      }),
    );
  }

  /** @param {boolean} open */
  setOpen(open) {
    this.element.hidden = !open;
    if (open) this.#showFile();
  }

  /** Goes back to the book's code. Undo in the editor brings the reader's back. */
  async restore(files = this.#files) {
    if (!(await this.#prepare(files))) return;
    for (const file of files) {
      const found = this.#editors.get(file);
      if (found && sources) found.editor.code = sources[file];
    }
    this.status.textContent =
      "This is the book’s code. Ctrl+Z in the editor brings your changes back.";
    this.#run();
  }

  #run() {
    this.#applied = new Map(this.#drafts);
    this.runs++;
    this.#onRun();
  }

  #markEdited() {
    for (const option of this.menu.options) {
      const edited = this.#drafts.get(option.value) !== null;
      option.text = option.value + (edited ? " (edited)" : "");
    }
  }

  async #showFile() {
    for (const [file, { box }] of this.#editors) box.hidden = file !== this.menu.value;
    await this.#prepare([this.menu.value]);
    const editor = this.#editors.get(this.menu.value)?.editor;
    const start = editor?.code.indexOf(`\ndef ${this.#function}(`) ?? -1;
    if (this.#function && start >= 0) editor?.reveal(start + 1);
    if (editor) this.#function = ""; // from now on, the reader chooses the place
  }

  /**
   * Makes sure that each file has an editor, and returns whether that was possible.
   * @param {string[]} files
   */
  async #prepare(files) {
    try {
      const { createEditor } = await import("../python/editor.js");
      sources ??= await built("sources");
      for (const file of files.filter((file) => !this.#editors.has(file))) {
        const original = sources?.[file] ?? "";
        const box = make("div", { hidden: file !== this.menu.value });
        one(this.element, ".pg-editors", HTMLElement).append(box);
        const editor = createEditor(box, {
          code: this.#drafts.get(file) ?? original,
          label: `${file}, for learner ${this.side.toUpperCase()}`,
          onChange: (code) => this.#keep(file, code === original ? null : code),
          onRun: () => this.#run(),
        });
        this.#editors.set(file, { box, editor });
      }
      this.status.textContent ||=
        "Change the code, and press Run. The last file in the menu calls the others.";
      return true;
    } catch {
      this.status.textContent =
        "The editor could not be loaded. Check your connection, and reload the page.";
      return false;
    }
  }

  /**
   * @param {string} file
   * @param {string | null} text
   */
  #keep(file, text) {
    this.#drafts.set(file, text);
    const words = protect(this.#key(file), text) ? KEPT : NOT_KEPT;
    if (this.status.textContent !== words) this.status.textContent = words;
    this.#markEdited();
  }
}
