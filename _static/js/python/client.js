// The page's side of the worker that runs Python. Nothing is fetched until it is needed.

/**
 * @typedef {{id: number, module: string, name: string, json: string}} Request
 *
 * @typedef {{progress: number} | {ready: true} | {failed: string}
 *   | {id: number, output: string} | {id: number, error: string}
 *   | {id: number, result: unknown}} Reply
 *
 * @typedef {object} Waiting
 * @property {(result: any) => void} resolve
 * @property {(reason: Error) => void} reject
 * @property {(text: string) => void} [onOutput]
 */

/** The function raised an exception. The message is a short traceback. */
export class PythonError extends Error {}

/** `stop` was called before the function returned. */
export class Stopped extends Error {}

const STARTING = 0; // the id under which `start` waits

export class Python {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<void> | undefined} */
  #started;
  /** @type {Map<number, Waiting>} */
  #waiting = new Map();
  #calls = STARTING;
  #onProgress;

  /** @param {{onProgress?: (share: number) => void}} options Of the download. */
  constructor({ onProgress } = {}) {
    this.#onProgress = onProgress;
  }

  /** Starts Python, unless it has started. A failure's message is fit to show. */
  start() {
    this.#started ??= new Promise((resolve, reject) => {
      this.#waiting.set(STARTING, { resolve, reject });
      this.#onProgress?.(0);
      this.#worker = new Worker(new URL("worker.js", import.meta.url), {
        type: "module",
      });
      this.#worker.onmessage = (event) => this.#receive(event.data);
      this.#worker.onerror = () =>
        this.#end(new Error("Python could not be started. Please try again."));
    });
    return this.#started;
  }

  /**
   * Calls a Python function. Its arguments and its result travel as JSON.
   * @param {string} module
   * @param {string} name
   * @param {unknown[]} args
   * @param {{onOutput?: (text: string) => void}} options Receives what is printed.
   * @returns {Promise<any>}
   */
  async call(module, name, args = [], { onOutput } = {}) {
    await this.start();
    return new Promise((resolve, reject) => {
      if (!this.#worker) throw new Stopped("Stopped.");
      const id = ++this.#calls;
      this.#waiting.set(id, { resolve, reject, onOutput });
      this.#worker.postMessage({ id, module, name, json: JSON.stringify(args) });
    });
  }

  /** Ends whatever is running, even an endless loop. The next call starts afresh. */
  stop() {
    this.#end(new Stopped("Stopped."));
  }

  /** @param {Error} reason */
  #end(reason) {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = this.#started = undefined;
    for (const { reject } of this.#waiting.values()) reject(reason);
    this.#waiting.clear();
  }

  /** @param {Reply} reply */
  #receive(reply) {
    if ("progress" in reply) return this.#onProgress?.(reply.progress);
    if ("failed" in reply) return this.#end(new Error(reply.failed));
    const id = "ready" in reply ? STARTING : reply.id;
    const waiting = this.#waiting.get(id);
    if ("output" in reply) return waiting?.onOutput?.(reply.output);
    this.#waiting.delete(id);
    if ("error" in reply) return waiting?.reject(new PythonError(reply.error));
    return waiting?.resolve("result" in reply ? reply.result : undefined);
  }
}
