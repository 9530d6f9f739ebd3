// Visits every slide of a deck with all its steps shown, and returns what is wrong, as
// pairs of a slide's id and a message. It is one expression, for Playwright.
async () => {
  await deckIsReady();
  const SMALLEST_LABEL = 16; // a figure's tick labels are 12.5 pixels in the book
  /** @type {[string, string][]} */
  const faults = [];

  /** @param {HTMLElement} slide */
  function* ofLayout(slide) {
    for (const column of all(slide, ".ll-column", HTMLElement)) {
      const room = column.getBoundingClientRect();
      const boxes = [...column.children].map((it) => it.getBoundingClientRect());
      const below = Math.max(...boxes.map((box) => box.bottom - room.bottom));
      if (below > 2) yield `The content is ${Math.round(below)} px too high.`;
      for (const block of all(column, ":scope > *", HTMLElement)) {
        const width = block.matches(".ll-explorer") ? block.clientWidth : room.width;
        const over = Math.round(block.scrollWidth - width);
        if (over > 2) yield `A <${block.localName}> is ${over} px too wide.`;
      }
    }
    const controls = slide.querySelector(".ll-explorer form");
    if (controls && controls.scrollWidth > controls.clientWidth + 2)
      yield "The controls are too wide.";
    const title = one(slide, ":scope > :is(h1, h2)", HTMLElement);
    if (title.offsetHeight > 2.5 * parseFloat(getComputedStyle(title).lineHeight))
      yield "The title takes more than two lines.";
    if (slide.getBoundingClientRect().height !== 720) yield "The slide is not shown.";
  }

  /** @param {HTMLElement} slide */
  function* ofMaths(slide) {
    for (const error of all(slide, "mjx-merror", HTMLElement))
      yield `TeX: ${error.dataset.mjxError}`;
    for (const unknown of slide.querySelectorAll("mtext[mathcolor=red]"))
      yield `TeX: ${unknown.textContent} is not known.`;
    if (slide.querySelector(".math:not(:has(mjx-container))"))
      yield "A formula is not typeset.";
    const prose = slide.cloneNode(true);
    if (!(prose instanceof HTMLElement)) return;
    for (const each of prose.querySelectorAll("pre, code, .math")) each.remove();
    const raw = prose.textContent?.match(/.{0,20}(\$\$|\\[a-z]{2}|^@\w).{0,20}/m);
    if (raw) yield `Raw markup: ${raw[0]}`;
  }

  /** @param {HTMLElement} slide */
  function* ofFigures(slide) {
    for (const figure of slide.querySelectorAll(".ll-panels")) {
      const images = all(figure, "img:not([hidden])", HTMLImageElement);
      if (images.some((it) => it.complete && !it.naturalWidth))
        yield "A picture is missing.";
      const scale = images[0].clientWidth / Number(images[0].getAttribute("width"));
      if (12.5 * scale < SMALLEST_LABEL)
        yield `The figure's labels are ${(12.5 * scale).toFixed(1)} px, under ` +
          `${SMALLEST_LABEL}. Show fewer panels, or give the figure more room.`;
    }
  }

  /** @param {HTMLElement} slide */
  function* ofControls(slide) {
    const images = all(slide, ".ll-explorer img:not([hidden])", HTMLImageElement);
    for (const control of slide.querySelectorAll(".ll-control")) {
      const inputs = all(control, "input", HTMLInputElement);
      const form = inputs[0].form;
      const seen = new Set();
      // A control may matter only at some settings of the others.
      const others = all(slide, ".ll-options input", HTMLInputElement);
      const moves = [null, ...others.filter((it) => !control.contains(it))].some(
        (other) => {
          seen.clear();
          if (other) other.checked = true;
          const count = inputs[0].max ? Number(inputs[0].max) + 1 : inputs.length;
          for (let at = 0; at < count && seen.size < 2; at += 1) {
            if (inputs[0].max) inputs[0].value = String(at);
            else inputs[at].checked = true;
            inputs[0].dispatchEvent(new Event("input", { bubbles: true }));
            seen.add(images.map((image) => image.src).join());
          }
          return seen.size > 1;
        },
      );
      form?.reset();
      form?.dispatchEvent(new Event("input"));
      if (!moves) yield `"${control.firstChild?.textContent}" moves no panel in view.`;
    }
  }

  for (const [at, slide] of Reveal.getSlides().entries()) {
    Reveal.slide(at, 0, slide.querySelectorAll(".fragment").length);
    for (const check of [ofLayout, ofMaths, ofFigures, ofControls])
      for (const fault of check(slide)) faults.push([slide.id, fault]);
  }
  return faults;
};
