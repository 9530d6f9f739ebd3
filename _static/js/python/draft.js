// The reader's code for one problem: its editor, and its place in the browser's storage.
// A plain text box serves until the problem is near the screen and CodeMirror has come.

const NOT_SAVED =
  "This browser is not saving your work. Copy your code before you leave the page.";

export class Draft {
  element = make("div", { className: "ll-draft" });
  notice = make("p", { className: "ll-notice", role: "status" });
  #box = document.createElement("textarea");
  /** @type {{code: string} | undefined} */
  #editor;
  #changed;

  /**
   * @param {object} options
   * @param {string} options.key Under which the code is stored.
   * @param {string} options.starter
   * @param {string} options.label
   * @param {() => void} options.onChange
   * @param {() => void} options.onRun
   */
  constructor({ key, starter, label, onChange, onRun }) {
    this.#changed = () => {
      const safe = protect(key, this.code === starter ? null : this.code);
      this.notice.textContent = safe ? "" : NOT_SAVED;
      onChange();
    };
    const box = this.#box;
    box.value = recall(key) ?? starter;
    box.rows = box.value.split("\n").length;
    box.spellcheck = false;
    box.autocapitalize = "off";
    box.ariaLabel = label;
    box.addEventListener("input", this.#changed);
    this.element.append(box);
    const watcher = new IntersectionObserver(
      (entries) => {
        if (!entries.some((entry) => entry.isIntersecting)) return;
        watcher.disconnect();
        this.#bringEditor(label, onRun).catch(console.warn); // the text box still works
      },
      { rootMargin: "100%" },
    );
    watcher.observe(this.element);
  }

  get code() {
    return this.#editor?.code ?? this.#box.value;
  }

  set code(code) {
    if (this.#editor) {
      this.#editor.code = code;
    } else {
      this.#box.value = code;
      this.#changed();
    }
  }

  /**
   * @param {string} label
   * @param {() => void} onRun
   */
  async #bringEditor(label, onRun) {
    const { createEditor } = await import("./editor.js");
    const box = this.#box;
    const options = { code: box.value, label, onChange: this.#changed, onRun };
    const editor = createEditor(this.element, options);
    this.#editor = editor;
    if (document.activeElement === box)
      editor.focus(box.selectionStart, box.selectionEnd);
    box.remove();
  }
}
