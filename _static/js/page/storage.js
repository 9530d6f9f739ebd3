// Keeps the reader's work in the browser. The reader may have turned storage off.
"use strict";

/** @type {Set<string>} */
const unsaved = new Set();

/**
 * @param {string} key
 * @returns {string | null}
 */
function recall(key) {
  try {
    return localStorage.getItem(`lecturelib:${key}`);
  } catch {
    return null;
  }
}

/**
 * Stores a text, or forgets it if given null. Returns whether the browser allowed that.
 * @param {string} key
 * @param {string | null} text
 */
function remember(key, text) {
  try {
    if (text === null) localStorage.removeItem(`lecturelib:${key}`);
    else localStorage.setItem(`lecturelib:${key}`, text);
    return true;
  } catch {
    return false;
  }
}

/**
 * Like `remember`; but if the text is not stored, the browser asks before leaving.
 * @param {string} key
 * @param {string | null} text
 */
function protect(key, text) {
  const safe = remember(key, text) || text === null;
  if (safe) unsaved.delete(key);
  else unsaved.add(key);
  window.onbeforeunload = unsaved.size ? (event) => event.preventDefault() : null;
  return safe;
}
