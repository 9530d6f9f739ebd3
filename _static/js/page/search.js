// The search box: in a dialog on each page, and in place on search.html.
"use strict";

const MOST_RESULTS = 30;
const EXCERPT_WORDS = 34;

/** @type {Promise<Entry[]> | undefined} */
let loadingEntries;

function loadEntries() {
  loadingEntries ??= Promise.all([
    loadScript(onSite("sections.js")),
    loadStemmer(),
  ]).then(
    () => bookSections.map(entryOf),
    (error) => {
      loadingEntries = undefined; // The next key tries again.
      throw error;
    },
  );
  return loadingEntries;
}

/**
 * Returns a few lines of a section, from the sentence that best matches the stems.
 * @param {Section} section
 * @param {string[]} stems
 */
function excerptOf(section, stems) {
  const parts = bookSections.filter(
    (each) => each === section || each.parent === section.address,
  );
  /** @param {string} text */
  const match = (text) => {
    const found = stemsOf(text);
    return (
      stems.filter((stem) => found.includes(stem)).length +
      Math.sign(countPhrase(found, stems))
    );
  };
  /** @param {string[]} texts */
  const bestOf = (texts) =>
    texts.reduce(
      (best, text) => (match(text) > match(best) ? text : best),
      texts[0] ?? "",
    );
  const paragraph = bestOf([...parts.flatMap(({ prose }) => prose), ...section.code]);
  const sentences = paragraph.split(/(?<=[.?]) (?=\p{Lu})/u);
  const text = sentences.slice(sentences.indexOf(bestOf(sentences))).join(" ");
  const words = text.match(/(?:\\\(.*?\\\)|\S)+/g) ?? []; // A formula is never cut.
  const first = words.findIndex((word) => match(word) > 0);
  const start = first > EXCERPT_WORDS - 8 ? first - 10 : 0;
  const end = start + EXCERPT_WORDS;
  const shown = [
    start ? "…" : "",
    ...words.slice(start, end),
    end < words.length ? "…" : "",
  ];
  return shown.join(" ").trim();
}

/**
 * Returns a text as nodes, with its formulas ready for MathJax.
 * @param {string} text
 */
function withMaths(text) {
  return text
    .split(FORMULA)
    .map((part, at) => (at % 2 ? make("span", { className: "math" }, part) : part));
}

/**
 * @param {Section} section
 * @param {string[]} stems
 */
function resultOf(section, stems) {
  const address = onSite(section.address);
  address.searchParams.set("mark", stems.join(" "));
  const title = make("strong", {}, ...withMaths(section.title));
  const excerpt = make("span", {}, ...withMaths(excerptOf(section, stems)));
  for (const part of [title, excerpt]) markWords(part, stems);
  return make(
    "li",
    {},
    make("a", { href: address.href }, make("small", {}, section.page), title, excerpt),
  );
}

/**
 * @param {number} count
 * @param {string} query
 */
function describeResults(count, query) {
  if (!wordsOf(query).length) return "";
  if (count > MOST_RESULTS) return `The best ${MOST_RESULTS} of ${count} sections`;
  if (count) return count === 1 ? "1 section" : `${count} sections`;
  return `No section has “${query.trim()}”. Try fewer words, or other ones.`;
}

/** @param {HTMLFormElement} form */
function connectSearch(form) {
  const input = one(form, "input", HTMLInputElement);
  const status = one(form, "[role=status]", HTMLElement);
  const list = one(form, "ol", HTMLElement);

  async function update() {
    const entries = await loadEntries().catch(() => null);
    if (!entries) {
      status.textContent = "The search could not be loaded. Check your connection.";
      return;
    }
    await mathsIsSet();
    const stems = readQuery(input.value, entries);
    const found = rank(stems, entries);
    MathJax.typesetClear([list]);
    list.replaceChildren(
      ...found.slice(0, MOST_RESULTS).map((each) => resultOf(each, stems)),
    );
    list.scrollTop = 0;
    await MathJax.typesetPromise([list]);
    status.textContent = describeResults(found.length, input.value);
  }

  input.addEventListener("focus", update, { once: true });
  input.addEventListener("input", update);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await update();
    list.querySelector("a")?.click();
  });
  form.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const stops = all(form, "input, a", HTMLElement);
    stops[stops.findIndex((stop) => stop.matches(":focus")) + step]?.focus();
  });
  if (!form.closest("dialog")) {
    input.value = new URLSearchParams(location.search).get("q") ?? "";
    input.addEventListener("input", () =>
      history.replaceState(null, "", `?q=${encodeURIComponent(input.value)}`),
    );
    update();
  }
}

document.addEventListener("DOMContentLoaded", () => {
  const form = one(document, ".ll-search", HTMLFormElement);
  const dialog = form.closest("dialog");
  connectSearch(form);

  function open() {
    dialog?.showModal();
    one(form, "input", HTMLInputElement).focus();
    one(form, "input", HTMLInputElement).select();
  }

  one(document, ".ll-open-search", HTMLElement).addEventListener("click", open);
  addEventListener("keydown", (event) => {
    const { key, target, ctrlKey, metaKey } = event;
    const typing =
      target instanceof HTMLElement &&
      (target.isContentEditable ||
        target.matches("textarea, [type=search], [type=text]"));
    if (key === "Escape") dialog?.close(); // A search field would only clear itself.
    if (ctrlKey || metaKey ? key === "k" : key === "/" && !typing) {
      event.preventDefault();
      open();
    }
  });
  dialog?.addEventListener("click", ({ target }) => {
    if (target === dialog || (target instanceof Element && target.closest("a, button")))
      dialog.close();
  });
});
