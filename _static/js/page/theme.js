// Chooses the light or the dark theme: the reader's last choice, or else the system's.
"use strict";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

/** @returns {string | null} */
function chosenTheme() {
  try {
    return localStorage.getItem("mode");
  } catch {
    return null; // The reader has turned storage off.
  }
}

/** @param {string | null} choice */
function applyTheme(choice) {
  const dark = choice === "dark" || (choice !== "light" && systemIsDark.matches);
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  document.querySelector(".ll-theme")?.setAttribute("aria-pressed", String(dark));
}

applyTheme(chosenTheme()); // before anything is drawn
systemIsDark.addEventListener("change", () => applyTheme(chosenTheme()));

document.addEventListener("DOMContentLoaded", () => {
  applyTheme(chosenTheme());
  one(document, ".ll-theme", HTMLElement).addEventListener("click", () => {
    const other = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
    applyTheme(other);
    localStorage.setItem("mode", other);
  });
});
