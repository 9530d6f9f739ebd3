// Ranks the book's sections for a query. The one that teaches a term comes before those
// that only use it.
"use strict";

/**
 * @typedef {object} Section
 * @property {string} address From the top of the site, with the anchor.
 * @property {string} parent The address of the section that holds it, if any.
 * @property {string} page The title of its page.
 * @property {string} title
 * @property {boolean} teaches False of summaries, exercises and reference pages.
 * @property {string[]} terms What it defines, in bold.
 * @property {string[]} glossary The terms for which the glossary sends readers to it.
 * @property {string[]} prose Its paragraphs and the rows of its tables, with formulas as \(TeX\).
 * @property {string[]} code Its listings.
 */

/**
 * A section, as stems: its names with their weights, all its text, and what it says in
 * teaching prose.
 * @typedef {{section: Section, names: [string[], number][], text: string[], said: Set<string>}} Entry
 */

/**
 * @param {Section} section
 * @returns {Entry}
 */
function entryOf(section) {
  /** @type {(texts: string[], weight: number) => [string[], number][]} */
  const named = (texts, weight) => texts.map((text) => [stemsOf(text), weight]);
  const { title, glossary, terms, prose, code } = section;
  const said = stemsOf([title, ...glossary, ...prose].join(" "));
  return {
    section,
    names: [...named(glossary, 30), ...named([title], 12), ...named(terms, 10)],
    text: [...said, ...stemsOf(code.join(" "))],
    said: new Set(section.teaches ? said : []),
  };
}

/**
 * Counts the places where the stems stand together, in order.
 * @param {string[]} text
 * @param {string[]} stems
 */
function countPhrase(text, stems) {
  return text.filter((_, at) => stems.every((stem, k) => text[at + k] === stem)).length;
}

/**
 * @param {Entry} entry
 * @param {string[]} stems
 */
function scoreOf({ section, names, text }, stems) {
  if (!stems.every((stem) => text.includes(stem))) return 0;
  // A name counts in full if it is the query, and for less if it has other words too.
  const shares = names.map(([name, weight]) => {
    const shared = stems.filter((stem) => name.includes(stem)).length;
    return (
      weight *
      (shared / stems.length) ** 3 *
      Math.min(1, shared / (name.length || 1)) ** 2
    );
  });
  const [best = 0, second = 0] = shares.sort((a, b) => b - a);
  const rarest = Math.min(...stems.map((stem) => countPhrase(text, [stem])));
  const uses = Math.log1p(countPhrase(text, stems)) + Math.log1p(rarest) / 4;
  return (best + second / 4 + uses) * (section.teaches ? 1 : 0.5);
}

/**
 * Returns the stems of a query. If that prose lacks its last word, that is taken as the
 * start of a longer one.
 * @param {string} query
 * @param {Entry[]} entries
 */
function readQuery(query, entries) {
  const words = wordsOf(query);
  const stems = words.map(stemOf);
  /** @param {string} stem */
  const spread = (stem) => entries.filter(({ said }) => said.has(stem)).length;
  const last = words.length - 1;
  if (last >= 0 && !spread(stems[last]) && !query.includes("_")) {
    const start = plainSpelling(words[last]);
    const longer = [...knownStems].filter(([word]) =>
      plainSpelling(word).startsWith(start),
    );
    const candidates = new Set([stems[last], ...longer.map(([, stem]) => stem)]);
    stems[last] = [...candidates].sort((a, b) => spread(b) - spread(a))[0];
  }
  return stems;
}

/**
 * Returns the sections that hold all the stems, the best first.
 * @param {string[]} stems
 * @param {Entry[]} entries
 */
function rank(stems, entries) {
  return entries
    .map((entry) => ({
      section: entry.section,
      score: stems.length && scoreOf(entry, stems),
    }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ section }) => section);
}
