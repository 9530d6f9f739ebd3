// What other people's scripts, and the build, put in the global scope.

/** From Sphinx's language_data.js. */
declare class Stemmer {
  stemWord(word: string): string;
}
declare const stopwords: string[];

/** From sections.js, which _ext/lecturebook/search.py writes. */
declare const bookSections: Section[];

declare const MathJax: {
  startup: { promise: Promise<void> };
  typesetPromise(elements: Element[]): Promise<void>;
  typesetClear(elements: Element[]): void;
};
