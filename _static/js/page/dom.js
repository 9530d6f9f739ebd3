// What the other scripts share. They are classic scripts with one global scope, because a
// page opened from disk cannot load modules. Each waits for DOMContentLoaded before it
// uses another, so their order does not matter.
"use strict";

/**
 * Returns the first match, which must exist and be of the given kind.
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T}
 */
function one(parent, selector, kind) {
  const found = parent.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`No ${kind.name} matches ${selector}`);
  return found;
}

/**
 * Returns every match of the given kind.
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T[]}
 */
function all(parent, selector, kind) {
  const matches = [...parent.querySelectorAll(selector)];
  return matches.flatMap((found) => (found instanceof kind ? [found] : []));
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {...(Node | string)} children
 */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Returns the address of a file of the site, given its path from the site's top.
 * @param {string} path
 */
function onSite(path) {
  return new URL(document.documentElement.dataset.content_root + path, location.href);
}

/**
 * Runs a script. Unlike `fetch`, this works on a page opened from disk.
 * @param {URL | string} address
 * @returns {Promise<unknown>}
 */
function loadScript(address) {
  return new Promise((onload, onerror) => {
    document.head.append(make("script", { src: String(address), onload, onerror }));
  });
}
