// Keeps the Contents on the section being read, closes the drawers, and unfolds for print.
"use strict";

/** @param {HTMLElement} contents */
function followReader(contents) {
  const links = all(contents, "ul ul a", HTMLAnchorElement);
  const sections = links.map((link) =>
    document.getElementById(decodeURIComponent(link.hash.slice(1))),
  );

  function highlight() {
    // The last sections cannot reach the top of the screen, so the line moves down to them.
    const left = document.documentElement.scrollHeight - innerHeight - scrollY;
    const line = Math.max(110, Math.min(innerHeight / 2 - left, scrollY));
    const at = sections.findLastIndex(
      (each) => each && each.getBoundingClientRect().top < line,
    );
    const link = links[at];
    if (link?.ariaCurrent) return;
    contents.querySelector("[aria-current]")?.removeAttribute("aria-current");
    link?.setAttribute("aria-current", "location");
    reveal();
  }

  function reveal() {
    const link = contents.querySelector("[aria-current]");
    if (link instanceof HTMLElement)
      contents.scrollTop = link.offsetTop - contents.clientHeight / 2;
  }

  addEventListener("scroll", highlight, { passive: true });
  contents.addEventListener("toggle", reveal);
  highlight();
}

document.addEventListener("DOMContentLoaded", () => {
  all(document, "#ll-contents", HTMLElement).forEach(followReader);
  document
    .querySelector("#ll-chapters a.current")
    ?.setAttribute("aria-current", "page");
  for (const drawer of all(document, "[popover]", HTMLElement)) {
    drawer.addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest("a")) drawer.togglePopover(false);
    });
  }
});

addEventListener("beforeprint", () => {
  const folded = all(document, "details:not([open])", HTMLDetailsElement);
  for (const fold of folded) fold.open = true;
  const foldAgain = () => {
    for (const fold of folded) fold.open = false;
  };
  addEventListener("afterprint", foldAgain, { once: true });
});
