// One practice problem: its buttons, and what Python has to say about the reader's code.

import { Python, Stopped } from "./client.js";
import { Draft } from "./draft.js";

const RUNNING = "lecturelib.practice.running";
const KEYS = "Shift+Enter runs. Esc, then Tab, leaves the editor.";

// The problems of a page share one Python.
const download = new EventTarget();
let arrived = 0;
export const python = new Python({
  onProgress(share) {
    arrived = share;
    download.dispatchEvent(new Event("progress"));
  },
});

/**
 * @param {string} name
 * @param {() => void} onclick
 */
function button(name, onclick) {
  return make("button", { type: "button", className: "ll-button", onclick }, name);
}

export class Problem {
  #run = button("Run", () => this.#whileBusy((code) => this.#runCode(code)));
  #check = button("Check", () => this.#whileBusy((code) => this.#checkCode(code)));
  #stop = button("Stop", () => python.stop());
  #reset = button("Reset", () => this.#resetOrUndo());
  #badge = make("span", { className: "ll-solved" }, "Solved");
  #status = make("p", { className: "ll-status", role: "status" });
  #progress = make("progress", { hidden: true, ariaLabel: "Loading Python" });
  #output = make("samp", { className: "ll-output", role: "log", ariaLabel: "Output" });
  /** @type {string | undefined} What the last Reset replaced, until the next edit. */
  #replaced;
  #frame = 0;
  #box;
  #starter;
  #draft;

  /** @param {HTMLElement} box */
  constructor(box) {
    const title = one(box, ".admonition-title", HTMLElement);
    const listing = one(box, ".ll-starter", HTMLElement);
    this.#box = box;
    this.#starter = one(listing, "pre", HTMLElement).textContent.trimEnd();
    this.#draft = new Draft({
      key: `${box.id}:code`,
      starter: this.#starter,
      label: `Your code for ${title.textContent}`,
      onChange: () => this.#edited(),
      onRun: () => this.#run.click(),
    });
    this.#check.classList.add("ll-primary");
    this.#stop.hidden = true;
    this.#output.tabIndex = 0;
    this.#badge.hidden = !recall(`${box.id}:solved`);
    title.append(this.#badge);
    const keys = make("small", {}, KEYS);
    const buttons = [this.#run, this.#check, this.#stop, keys, this.#reset];
    listing.after(
      make(
        "div",
        { className: "ll-desk" },
        this.#draft.element,
        make("div", { className: "ll-buttons" }, ...buttons),
        this.#status,
        this.#progress,
        this.#output,
        this.#draft.notice,
      ),
    );
    download.addEventListener("progress", () => this.#showProgress());
    // Python loads while the reader types. Run and Check report a failure, if it lasts.
    const warmUp = () => python.start().catch(() => {});
    this.#draft.element.addEventListener("input", warmUp, { once: true });
  }

  #edited() {
    this.#replaced = undefined;
    this.#reset.textContent = "Reset";
    if (this.#status.dataset.kind === "right") this.#say("");
  }

  #resetOrUndo() {
    const [before, undoing] = [this.#draft.code, this.#replaced !== undefined];
    this.#draft.code = this.#replaced ?? this.#starter;
    this.#output.replaceChildren();
    if (this.#stop.hidden) this.#say("");
    if (undoing || before === this.#starter) return;
    this.#replaced = before;
    this.#reset.textContent = "Undo reset";
  }

  /**
   * @param {string} text May have `code` in it.
   * @param {string} kind Chooses the colour.
   * @param {string} opening Is shown in bold.
   */
  #say(text, kind = "", opening = "") {
    this.#status.dataset.kind = kind;
    const pieces = text
      .split(/`([^`]+)`/)
      .map((piece, at) => (at % 2 ? make("code", {}, piece) : piece));
    const bold = opening && make("strong", {}, `${opening} `);
    this.#status.replaceChildren(bold, ...pieces);
  }

  /** @param {(code: string) => Promise<void>} work */
  async #whileBusy(work) {
    if (!this.#stop.hidden) return;
    const code = this.#draft.code;
    this.#setBusy(true);
    this.#output.replaceChildren();
    try {
      this.#say("Loading Python. The first time, this can take a little while.");
      this.#progress.hidden = false;
      this.#showProgress();
      await python.start();
      this.#progress.hidden = true;
      this.#say("Running…");
      await work(code);
    } catch (error) {
      if (error instanceof Stopped) this.#say("Stopped. Your code is unchanged.");
      else this.#say(error instanceof Error ? error.message : String(error), "error");
    } finally {
      this.#progress.hidden = true;
      this.#setBusy(false);
    }
  }

  /** Once all has arrived, Python takes some seconds to start, and the bar pulses. */
  #showProgress() {
    if (arrived < 1) this.#progress.value = arrived;
    else this.#progress.removeAttribute("value");
  }

  /** @param {boolean} busy */
  #setBusy(busy) {
    if (document.activeElement === this.#stop) this.#run.focus();
    this.#stop.hidden = !busy;
    // Unlike `disabled`, this lets a button keep the keyboard's focus.
    this.#run.ariaDisabled = this.#check.ariaDisabled = String(busy);
  }

  /** Scrolls to the last line of the output, at most once a frame. */
  #showEnd() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => {
      this.#output.scrollTop = this.#output.scrollHeight;
    });
  }

  /** @param {string} code */
  async #runCode(code) {
    /** @param {string} text */
    const onOutput = (text) => {
      this.#output.append(text);
      this.#showEnd();
    };
    /** @type {string} */
    const traceback = await python.call(RUNNING, "run", [code], { onOutput });
    if (traceback) {
      this.#say("Your code stopped with an error.", "error");
      this.#output.append(make("span", { className: "ll-traceback" }, traceback));
      this.#showEnd();
    } else {
      this.#say(
        this.#output.hasChildNodes() ? "" : "Your code ran and printed nothing.",
      );
    }
  }

  /** @param {string} code */
  async #checkCode(code) {
    const check = JSON.parse(this.#box.dataset.check ?? "");
    /** @type {{outcome: "right" | "wrong" | "error", hint: string, detail: string}} */
    const { outcome, hint, detail } = await python.call(RUNNING, "judge", [
      code,
      check,
    ]);
    if (detail) this.#output.append(detail);
    if (outcome === "right") {
      this.#say("Your code passes every test.", outcome, "Correct.");
      this.#badge.hidden = false;
      remember(`${this.#box.id}:solved`, "yes");
    } else {
      this.#say(hint, outcome, "Not yet.");
    }
  }
}
