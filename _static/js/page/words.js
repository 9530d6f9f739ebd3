// Compares words by their stems, and marks those that a search asked for.
"use strict";

const WORD = /[\p{L}\p{N}]+/gu;
const QUESTION = /^(what|why|how|does)$/i; // Sphinx's stop words lack these
const FORMULA = /(\\\(.*?\\\))/;

/** @type {Map<string, string>} */
const knownStems = new Map();

/** Loads Sphinx's stemmer, which the functions below need. */
function loadStemmer() {
  return typeof Stemmer === "undefined"
    ? loadScript(onSite("_static/language_data.js"))
    : null;
}

/**
 * Returns a word in lower case, without accents, and in American spelling.
 * @param {string} word
 */
function plainSpelling(word) {
  const plain = word.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
  return plain.replace(/(?<=...)is(?=e|ation|ing)/, "iz").replace(/(?<=...)our/, "or");
}

/** @param {string} word */
function stemOf(word) {
  let stem = knownStems.get(word);
  if (stem === undefined) {
    // Alone, the stemmer parts "stratification" from "stratified", and "SVMs" from "SVM".
    stem = new Stemmer()
      .stemWord(plainSpelling(word).replace(/ifications?$/, "ify"))
      .replace(/^([^aeiouy]{2,})s$/, "$1");
    knownStems.set(word, stem);
  }
  return stem;
}

/**
 * Returns the words of a text, less its formulas and its commonest words.
 * @param {string} text
 */
function wordsOf(text) {
  const prose = text
    .split(FORMULA)
    .filter((_, at) => at % 2 === 0)
    .join(" ");
  return (prose.match(WORD) ?? []).filter(
    (word) => !stopwords.includes(word.toLowerCase()) && !QUESTION.test(word),
  );
}

/** @param {string} text */
function stemsOf(text) {
  return wordsOf(text).map(stemOf);
}

/**
 * Puts a <mark> round each word of an element that has one of the stems.
 * @param {Element} element
 * @param {string[]} stems
 */
function markWords(element, stems) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  for (const text of texts) {
    if (text.parentElement?.closest(".math, style, form, svg")) continue;
    for (const word of [...text.data.matchAll(WORD)].reverse()) {
      if (!stems.includes(stemOf(word[0]))) continue;
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      range.surroundContents(make("mark", {}));
    }
  }
}
