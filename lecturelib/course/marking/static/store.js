// @ts-check
// The marks of one question, and saving them: in order, at once, and never over one unseen.

/**
 * @typedef {object} Mark
 * @property {number | null} points
 * @property {string} comment
 * @property {string} ticks The points of each item, as "2 + 0 + 1"; "" if none is ticked.
 * @property {string} revision Which saved mark this is.
 * @property {string} check Why it needs a second look, if it does.
 *
 * @typedef {object} Listener
 * @property {(problem: string) => void} changed Called after each attempt to save.
 * @property {(theirs: Record<string, Mark>) => Promise<boolean>} replaces Asks the marker.
 * @property {(id: string) => boolean} mayRefresh Whether another's mark may appear unasked.
 */

export class Store {
  /** @type {Map<string, Mark>} What the server has not confirmed yet. */
  unsaved = new Map();
  #busy = false;
  #timer = 0;

  /** @param {string} url @param {Record<string, Mark>} saved @param {Listener} listener */
  constructor(url, saved, listener) {
    this.url = url;
    this.saved = saved;
    this.listener = listener;
  }

  /** @param {string} id @returns {Mark} */
  get(id) {
    return this.unsaved.get(id) ?? this.saved[id];
  }

  /** @param {string[]} ids @param {Partial<Mark>} change @param {number} wait In milliseconds. */
  set(ids, change, wait = 0) {
    for (const id of ids)
      this.unsaved.set(id, { ...this.get(id), ...change, check: "" });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#flush(), wait);
  }

  async #flush() {
    if (this.#busy) return;
    this.#busy = true;
    while (this.unsaved.size) {
      const problem = await this.#send().catch(
        () => "The server does not answer. Is `lecturelib mark` still running?",
      );
      this.listener.changed(problem);
      if (problem) await new Promise((resume) => setTimeout(resume, 2000));
    }
    this.#busy = false;
  }

  /** @returns {Promise<string>} What went wrong, or "". */
  async #send() {
    const sent = new Map(this.unsaved);
    const marks = [...sent].map(([id, mark]) => [
      id,
      { ...mark, revision: this.saved[id].revision },
    ]);
    const response = await fetch(this.url, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(Object.fromEntries(marks)),
    });
    if (response.status === 409) {
      const theirs = await response.json();
      if (!(await this.listener.replaces(theirs))) {
        for (const id in theirs) this.unsaved.delete(id);
      }
      Object.assign(this.saved, theirs);
      return "";
    }
    if (response.status === 410) {
      // These must not hold up the marks of the other answers.
      for (const id of await response.json()) this.unsaved.delete(id);
      return "An answer has changed since this page was opened. Reload the page to mark it.";
    }
    if (response.status === 400) return response.text();
    if (!response.ok) return "Open the address that `lecturelib mark` printed last.";
    for (const [id, mark] of Object.entries(await response.json())) {
      const free = !this.unsaved.has(id) && this.listener.mayRefresh(id);
      if (sent.has(id) || free) this.saved[id] = mark;
      if (this.unsaved.get(id) === sent.get(id)) this.unsaved.delete(id);
    }
    return "";
  }
}
