// Makes each practice problem run, where Python can. The work is done in ../python.
"use strict";

/** Returns why Python cannot run on this page, as a sentence; or "" if it can. */
function pythonMissing() {
  if (!("python" in document.documentElement.dataset))
    return "This copy of the book was built without npm, so it cannot run Python.";
  if (location.protocol === "file:")
    return "A page opened from disk cannot run Python. Open the book with “make serve”.";
  return "";
}

document.addEventListener("DOMContentLoaded", async () => {
  const problems = all(document, ".ll-practice", HTMLElement);
  if (!problems.length || !("python" in document.documentElement.dataset)) return;
  /** @param {string} reason */
  const explain = (reason) => {
    for (const starter of document.querySelectorAll(".ll-starter"))
      starter.after(make("p", { className: "ll-notice" }, reason));
  };
  if (pythonMissing()) return explain(pythonMissing());
  const loaded = await import("../python/problem.js").catch(() => undefined);
  if (!loaded)
    return explain("The editor could not be loaded. Please reload the page.");
  for (const box of problems) new loaded.Problem(box);
});
