// Brings the reader to what a link or a search promised, once the maths has its final size.
"use strict";

/**
 * Marks the words of a search in a section, and returns the mark that best shows them.
 * @param {Element} section
 * @param {string[]} stems
 */
function markSection(section, stems) {
  markWords(section, stems);
  /** @param {HTMLElement} mark */
  const merit = (mark) => {
    const around = mark.closest("strong, h1, h2, h3, p, pre") ?? mark;
    const whole = countPhrase(stemsOf(around.textContent ?? ""), stems) > 0;
    const defined = whole && !around.matches("p, pre");
    const own = mark.closest("section:has(> :is(h1, h2, h3))") === section;
    return 4 * Number(own) + 2 * Number(whole) + Number(defined);
  };
  return all(section, "mark", HTMLElement).sort((a, b) => merit(b) - merit(a))[0];
}

/** Takes the stems of a search out of the page's address, and returns them. */
function takeStems() {
  const address = new URL(location.href);
  const stems = address.searchParams.get("mark")?.split(" ");
  address.searchParams.delete("mark");
  if (stems) history.replaceState(null, "", address);
  return stems;
}

/** After a reload or the Back button, the browser restores the reader's place. */
function isReturning() {
  return performance
    .getEntriesByType("navigation")
    .some((visit) => "type" in visit && visit.type !== "navigate");
}

/** Returns the element that the address names, if it is not damaged and names one. */
function addressed() {
  try {
    return document.getElementById(decodeURIComponent(location.hash.slice(1)));
  } catch {
    return null;
  }
}

document.addEventListener("DOMContentLoaded", async () => {
  const target = addressed();
  if (!target || isReturning()) return;
  const stems = takeStems();
  let moved = false;
  for (const kind of ["wheel", "touchmove", "keydown", "pointerdown"]) {
    addEventListener(kind, () => (moved = true), { once: true, passive: true });
  }
  await Promise.all([mathsIsSet(), stems && loadStemmer()]);
  const mark = stems && markSection(target, stems);
  if (moved) return;
  (mark ?? target).closest("details")?.setAttribute("open", "");
  target.scrollIntoView();
  if (mark && mark.getBoundingClientRect().bottom > 0.85 * innerHeight) {
    mark.scrollIntoView({ block: "center" });
  }
});
