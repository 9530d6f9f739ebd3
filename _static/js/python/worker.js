// Runs Python away from the page, which therefore never freezes. client.js talks to it.

/** @import { Reply, Request } from "./client.js" */

const RUNTIME = new URL("../../runtime/", import.meta.url);
const plainFetch = fetch.bind(self);

/** @param {Reply} message */
const reply = (message) => postMessage(message);

/** @param {unknown} error */
const notLoaded = (error) =>
  reply({
    failed: `Python could not be loaded. Check your connection and try again. (${error})`,
  });

/**
 * Makes `fetch` report the share that has arrived, and any failure. Pyodide does neither.
 * @param {number} total In bytes.
 */
function watchDownloads(total) {
  let arrived = 0;
  /** @param {Promise<Response>} coming */
  async function count(coming) {
    const response = await coming;
    if (!response.ok) throw new Error(`${response.status} for ${response.url}`);
    /** @param {Uint8Array} piece */
    const write = (piece) => {
      arrived += piece.length;
      reply({ progress: Math.min(1, arrived / total) });
    };
    await response.clone().body?.pipeTo(new WritableStream({ write }));
  }
  self.fetch = (...request) => {
    const coming = plainFetch(...request);
    count(coming).catch(notLoaded);
    return coming;
  };
}

async function load() {
  watchDownloads(await (await fetch(new URL("size.json", RUNTIME))).json());
  // Asking the server whether they have changed keeps them in step with the page.
  const archives = ["numpy.zip", "lecturelib.zip"].map(async (name) =>
    (await fetch(new URL(name, RUNTIME), { cache: "no-cache" })).arrayBuffer(),
  );
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(new URL("pyodide.mjs", RUNTIME).href);
  const pyodide = await loadPyodide({ indexURL: RUNTIME.href, stdin: () => null });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives)
    pyodide.unpackArchive(await archive, "zip", { extractDir });
  self.fetch = plainFetch;
  const { call } = pyodide.pyimport("lecturelib.practice.bridge");
  reply({ ready: true });
  return call;
}

const loaded = load().catch(notLoaded);

addEventListener("message", async (event) => {
  /** @type {Request} */
  const { id, module, name, json } = event.data;
  const call = await loaded;
  /** @param {string} output */
  const show = (output) => reply({ id, output });
  try {
    reply({ id, ...JSON.parse(call(module, name, json, show)) });
  } catch (error) {
    reply({ failed: `Python crashed, and will start again next time. (${error})` });
  }
});
