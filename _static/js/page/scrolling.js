// Marks each table, listing or equation that is wider than its box, so that the style sheet
// can show on which side there is more, and so that the keyboard can scroll it.
"use strict";

/** @param {HTMLElement} box */
function markOverflow(box) {
  if (box.matches("mjx-container")) {
    box.classList.remove("ll-stacked");
    box.classList.toggle("ll-stacked", box.scrollWidth > box.clientWidth + 1);
  }
  const hidden = box.scrollWidth - box.clientWidth;
  box.classList.toggle("ll-wide", hidden > 1);
  box.classList.toggle("ll-more-left", box.scrollLeft > 1);
  box.classList.toggle("ll-more-right", hidden - box.scrollLeft > 1);
  if (hidden > 1) box.tabIndex = 0;
  else box.removeAttribute("tabindex");
}

document.addEventListener("DOMContentLoaded", async () => {
  await mathsIsSet();
  const boxes =
    ".scroll, pre, .output.text_html:has(> table), div.math > mjx-container";
  for (const box of all(one(document, "article", HTMLElement), boxes, HTMLElement)) {
    const mark = () => requestAnimationFrame(() => markOverflow(box));
    const sizes = new ResizeObserver(mark);
    for (const part of [box, ...box.querySelectorAll("table, mjx-math")])
      sizes.observe(part);
    box.addEventListener("scroll", mark, { passive: true });
  }
});
