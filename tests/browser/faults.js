// Unfolds a page, and returns the faults in its layout by kind; {} if it has none.
async () => {
  for (const fold of document.querySelectorAll("details")) fold.open = true;
  document.body.getBoundingClientRect();
  await document.fonts.ready;
  for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);

  const { clientWidth, clientHeight, scrollWidth } = document.documentElement;
  const desktop = clientWidth > 1000;
  const article = one(document, "article", HTMLElement);
  /** @typedef {(element: Element) => unknown} Test */
  /** @type {(selector: string, test: Test) => Element[]} */
  const find = (selector, test) => [...article.querySelectorAll(selector)].filter(test);
  /** @param {Element} element */
  const box = (element) => element.getBoundingClientRect();
  /** @type {Test} */
  const tooWide = (element) =>
    element.clientWidth && element.scrollWidth > element.clientWidth + 1;
  /** @type {Test} */
  const scrolls = (element) => /auto|scroll/.test(getComputedStyle(element).overflow);
  /** @type {Test} */
  const hasScrollbar = (element) =>
    scrolls(element) &&
    (element.scrollWidth > element.clientWidth ||
      element.scrollHeight > element.clientHeight);
  const scrolling = find(
    "div, pre, mjx-container",
    (each) => tooWide(each) && scrolls(each),
  );
  /** @type {Test} */
  const wraps = (row) =>
    [...row.children].some(
      (piece, at, pieces) => at && box(piece).left < box(pieces[at - 1]).right - 2,
    );
  const bar = one(document, "header", HTMLElement).offsetHeight;

  const faults = {
    "page wider than the screen": scrollWidth > clientWidth ? [article] : [],
    "maths not typeset": find(
      ".math:not(:has(mjx-container)), mjx-merror, mjx-mtext[style*=red]",
      Boolean,
    ),
    "inline formula with a scrollbar": find("span.math, span.math > *", hasScrollbar),
    "equation cut off": find("div.math > mjx-container", tooWide),
    "equation broken on a desktop": find(
      "div.math .ll-pieces",
      (row) => desktop && wraps(row),
    ),
    "code cut off on a desktop": find("pre", (each) => desktop && tooWide(each)),
    "scrolls with no sign": scrolling.filter(
      (each) => getComputedStyle(each).maskImage === "none",
    ),
    "table scrolls with no notice": scrolling.filter(
      (each) =>
        each.querySelector("table") &&
        !getComputedStyle(each, "::before").content.includes("Scroll"),
    ),
    "beyond the screen's edge": find(
      "p, img, input, output, table, mjx-math",
      (each) =>
        box(each).right > clientWidth + 1 &&
        !scrolling.some((around) => around.contains(each)),
    ),
    "explorer taller than the screen": find(
      ".ll-explorer",
      (each) => box(each).height > clientHeight - bar,
    ),
    "explorer stacked on a desktop": find(
      ".ll-explorer img + img",
      (image) =>
        desktop && box(image).top > box(image.previousElementSibling ?? image).top,
    ),
    "picture missing": all(article, "img", HTMLImageElement).filter(
      (image) => !image.naturalWidth,
    ),
  };
  /** @param {Element} each */
  const describe = (each) =>
    `${each.closest("[id]")?.id}: ${each.textContent.trim().slice(0, 60)}`;
  return Object.fromEntries(
    Object.entries(faults)
      .filter(([, found]) => found.length)
      .map(([kind, found]) => [kind, found.map(describe)]),
  );
};
