// On a page opened from disk, a browser shows a linked notebook instead of saving it.
// So load the script that the build put beside the notebook, which calls `saveFile`.
"use strict";

/**
 * @param {string} name
 * @param {string} base64
 */
function saveFile(name, base64) {
  make("a", {
    download: name,
    href: `data:application/x-ipynb+json;base64,${base64}`,
  }).click();
}

document.addEventListener("DOMContentLoaded", () => {
  if (location.protocol !== "file:") return;
  for (const link of all(document, "a[download][href$='.ipynb']", HTMLAnchorElement)) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      loadScript(`${link.href}.js`);
    });
  }
});
