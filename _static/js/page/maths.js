// Lets a formula break between lines, which MathJax 3 cannot do. Its symbols are put into
// nested boxes that wrap. A browser then breaks it only where it must, and at the best
// place: between statements, then at a relation, then at a sum, then inside brackets.
"use strict";

const BRACKET = 5; // what each open bracket adds to the cost of a break
const SYMBOLS = { open: "([{", close: ")]}", relation: "=<>≤≥≈←⇒", operator: "+−±×⊙⋅" };

/**
 * Returns the character that an element draws, if it draws only one.
 * MathJax names it in a class, such as "mjx-c3D", by its code point.
 * @param {Element | undefined} element
 */
function characterOf(element) {
  const drawn = element?.querySelectorAll("mjx-c") ?? [];
  const code = drawn.length === 1 && /mjx-c([0-9A-F]+)/.exec(drawn[0].className);
  return code ? String.fromCodePoint(parseInt(code[1], 16)) : "none";
}

/**
 * Returns the cost of a break before each symbol of a row; Infinity forbids it.
 * @param {Element[]} row
 */
function breakCosts(row) {
  let depth = 0;
  let related = false;
  return row.map((symbol, at) => {
    const [character, before] = [characterOf(symbol), characterOf(row[at - 1])];
    const gap = row[at - 1]?.querySelector(":scope > mjx-mspace");
    let cost = Infinity;
    if (gap instanceof HTMLElement && parseFloat(gap.style.width) >= 1) {
      [cost, related] = [0, false]; // after \quad
    } else if (SYMBOLS.relation.includes(character)) {
      cost = related ? 1 : 3; // A left side should not stand alone.
      related ||= depth === 0;
    } else if (
      SYMBOLS.operator.includes(character) &&
      symbol.getAttribute("space") === "3"
    ) {
      cost = 2;
    } else if (before === ",") {
      cost = depth ? 3 : 0;
    } else if (SYMBOLS.close.includes(before) && row[at + 1] && startsFactor(symbol)) {
      cost = 4;
    }
    cost += BRACKET * depth;
    if (SYMBOLS.open.includes(character)) depth += 1;
    if (SYMBOLS.close.includes(character)) depth = Math.max(0, depth - 1);
    return at && !row[at - 1].matches("mjx-mi:empty") ? cost : Infinity;
  });
}

/**
 * Says whether a symbol starts a new factor of a product.
 * @param {Element} symbol
 */
function startsFactor(symbol) {
  return symbol.matches("mjx-munder, mjx-munderover, mjx-mstyle");
}

/**
 * Splits a row at its cheapest breaks, and each piece likewise.
 * @param {Element[]} row
 * @param {number[]} costs
 * @returns {HTMLElement}
 */
function nest(row, costs) {
  const least = Math.min(...costs.slice(1));
  if (least === Infinity) return make("span", { className: "ll-piece" }, ...row);
  const starts = [...row.keys()].filter((at) => at === 0 || costs[at] === least);
  const pieces = starts.map((start, k) =>
    nest(row.slice(start, starts[k + 1]), costs.slice(start, starts[k + 1])),
  );
  return make("span", { className: "ll-pieces" }, ...pieces);
}

/** @param {Element} holder */
function allowBreaks(holder) {
  const row = [...holder.children].filter((symbol) => !symbol.matches("mjx-tstrut"));
  const costs = breakCosts(row);
  const short = row.length < 10 && !holder.closest("div.math");
  if (short || !costs.some(Number.isFinite)) return;
  const pieces = nest(row, costs);
  // In a sentence, a formula may end a line at a sign, but not inside brackets.
  pieces.classList.toggle("ll-flowing", Math.min(...costs) < BRACKET);
  holder.prepend(pieces);
}

/** @type {Promise<void> | undefined} */
let settingMaths;

/** Resolves once the page's maths and fonts have their final size. */
function mathsIsSet() {
  settingMaths ??= (async () => {
    await MathJax.startup.promise;
    document
      .querySelectorAll("article :is(mjx-math, mjx-mtd:last-child)")
      .forEach(allowBreaks);
    document.body.getBoundingClientRect(); // A layout starts the fonts loading.
    await document.fonts.ready;
  })();
  return settingMaths;
}

document.addEventListener("DOMContentLoaded", mathsIsSet);
