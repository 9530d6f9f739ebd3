// @ts-check
// The marking page. All HTML that it inserts has been sanitised by the server.
import { Store } from "./store.js";

/**
 * @typedef {import("./store.js").Mark} Mark
 * @typedef {{id: string, student: string, blank: boolean, html: string, typed: string, added: string}} Script
 * @typedef {{points: number, items: {points: number}[], scripts: Script[], marks: Record<string, Mark>}} Sheet
 */

const COMMENT_KEYS = [..."qwertyuio"];
const TYPING_PAUSE = 600; // milliseconds without a key, before a comment is saved
const $ = (/** @type {string} */ id) =>
  /** @type {HTMLElement} */ (document.getElementById(id));
const pointsBox = /** @type {HTMLInputElement} */ ($("points"));
const commentBox = /** @type {HTMLTextAreaElement} */ ($("comment"));
const boxes = [...$("scheme").querySelectorAll("input")];
const shares = [...$("scheme").querySelectorAll(".share")];

const response = await fetch(`${location.pathname}/sheet`);
if (!response.ok) say("problem", await response.clone().text());
/** @type {Sheet} */
const sheet = await response.json();
const store = new Store(`${location.pathname}/marks`, sheet.marks, {
  changed,
  replaces,
  mayRefresh,
});
/** @type {Script[][]} What is marked at one go: an answer, or the blank ones. */
let cards = deal();
let at = Math.max(cards.findIndex(isLeft), 0);
/** @type {string[]} The reusable comments. Each keeps its key while the page is open. */
const comments = [];

/** Sort by id, which tells nothing of the name. Blank answers with one mark go together, last. */
function deal() {
  /** @type {Map<string, Script[]>} */
  const groups = new Map();
  for (const script of sheet.scripts.toSorted(
    (a, b) => +a.blank - +b.blank || a.id.localeCompare(b.id),
  )) {
    const { points, comment, check } = store.get(script.id);
    const key = script.blank ? JSON.stringify([points, comment, check]) : script.id;
    groups.set(key, [...(groups.get(key) ?? []), script]);
  }
  return [...groups.values()];
}

/** @param {Script[]} card */
function isLeft(card) {
  const { points, check } = store.get(card[0].id);
  return points === null || check !== "";
}

/** @param {string} id */
function mayRefresh(id) {
  return cards.some(
    (card, place) => place !== at && card.length === 1 && card[0].id === id,
  );
}

const mark = () => store.get(cards[at][0].id);
const lines = (/** @type {string} */ text) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
const pressed = (/** @type {string} */ id) =>
  $(id).getAttribute("aria-pressed") === "true";
const total = (/** @type {number[]} */ ticks) =>
  Math.min(+ticks.reduce((a, b) => a + b, 0).toFixed(4), sheet.points);

/** The points of each item. Ticks that do not fit this scheme, or the points, are ignored. */
function ticks() {
  const given = mark().ticks.split("+").map(Number);
  const fit =
    given.length === boxes.length &&
    given.every((points, n) => points <= sheet.items[n].points);
  return fit && total(given) === mark().points ? given : boxes.map(() => 0);
}

// Drawing

/** @param {string} tag @param {object} properties @param {(Node | string)[]} children */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {string} id @param {string} text */
function say(id, text) {
  Object.assign($(id), { textContent: text, hidden: !text });
}

function drawAnswer() {
  const card = cards[at],
    [script] = card;
  const names = pressed("names") ? card.map((each) => each.student).join(", ") : "";
  const blanks = `${card.length} blank ${card.length > 1 ? "answers" : "answer"}`;
  $("who").textContent = script.blank
    ? blanks
    : `Answer ${at + 1}${names && `: ${names}`}`;
  $("answer").innerHTML =
    script.html && (pressed("typed") ? script.typed : script.html);
  if (!script.html) {
    const text = script.blank
      ? "Nothing was written here, and no cell was added."
      : "The answer's own cell is empty.";
    $("answer").append(
      make("p", { className: "quiet" }, text),
      script.blank ? names : "",
    );
  }
  $("added").innerHTML = script.added;
  $("extra").hidden = !script.added;
}

function drawMark() {
  const { points, comment, check } = mark();
  ticks().forEach((given, n) => {
    const most = sheet.items[n].points;
    Object.assign(boxes[n], {
      checked: given === most,
      indeterminate: given > 0 && given < most,
    });
    shares[n].textContent = `${given} / ${most}`;
  });
  if (document.activeElement !== pointsBox) {
    pointsBox.value = String(points ?? "");
    pointsBox.setCustomValidity("");
  }
  if (document.activeElement !== commentBox) commentBox.value = comment;
  say("check", check && `Look again: ${check}. Enter keeps the mark that is shown.`);
  $("saving").textContent = store.unsaved.size ? "Saving…" : "Saved";
  drawComments();
  drawProgress();
}

/** A line becomes reusable once the marker has left its answer, so that drafts do not. */
function learnComments() {
  /** @type {Map<string, number>} */
  const uses = new Map();
  for (const line of cards.flatMap((card) => lines(store.get(card[0].id).comment))) {
    uses.set(line, (uses.get(line) ?? 0) + 1);
  }
  const fresh = [...uses]
    .filter(([line]) => !comments.includes(line))
    .sort((a, b) => b[1] - a[1]);
  comments.push(...fresh.map(([line]) => line));
}

// The buttons of these two lists are kept, so that saving cannot take one from under the mouse.
function drawComments() {
  const used = lines(mark().comment),
    list = $("comments");
  comments.forEach((line, n) => {
    const key = COMMENT_KEYS[n] ? make("kbd", {}, COMMENT_KEYS[n]) : "";
    const button =
      list.children[n] ??
      list.appendChild(make("button", { onclick: () => reuse(n) }, key, line));
    button.setAttribute("aria-pressed", String(used.includes(line)));
  });
}

function drawProgress() {
  const all = sheet.scripts.length,
    left = cards.filter(isLeft).flat().length,
    strip = $("strip");
  Object.assign($("progress"), { max: all, value: all - left });
  $("left").textContent = `${left} of ${all} left`;
  $("done").hidden = left > 0 || $("paper").dataset.finished !== "true";
  cards.forEach((card, n) => {
    const button =
      strip.children[n] ??
      strip.appendChild(make("button", { tabIndex: -1, onclick: () => go(n) }));
    button.setAttribute(
      "title",
      `Answer ${n + 1}: ${store.get(card[0].id).points ?? "no mark"}`,
    );
    button.setAttribute("aria-current", String(n === at));
    button.className = isLeft(card) ? "" : "marked";
  });
}

/** @param {string} problem */
function changed(problem) {
  say("problem", problem && `Not saved yet. ${problem}`);
  if (
    cards.some(
      (card) =>
        new Set(card.map(({ id }) => store.get(id).points + store.get(id).comment))
          .size > 1,
    )
  ) {
    const { id } = cards[at][0]; // another marker has given some blank answers another mark
    cards = deal();
    $("strip").replaceChildren();
    go(cards.findIndex((card) => card.some((script) => script.id === id)));
  }
  drawMark();
}

/** @param {Record<string, Mark>} theirs @returns {Promise<boolean>} */
function replaces(theirs) {
  const dialog = /** @type {HTMLDialogElement} */ ($("conflict"));
  const cell = (/** @type {Mark} */ { points, comment }) =>
    make("td", {}, `${points ?? "No mark"}\n${comment}`);
  const rows = Object.entries(theirs).map(([id, saved]) => {
    const place = cards.findIndex((card) => card.some((script) => script.id === id));
    return make(
      "tr",
      {},
      make("td", {}, String(place + 1)),
      cell(saved),
      cell(store.get(id)),
    );
  });
  dialog.querySelector("tbody")?.replaceChildren(...rows);
  $("paper").focus();
  dialog.returnValue = "";
  dialog.showModal();
  dialog.focus(); // not a button, which an Enter that is already on its way would press
  return new Promise(
    (resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "mine")),
  );
}

// Acting

/** @param {number} place */
function go(place) {
  $("paper").focus({ preventScroll: true });
  at = (place + cards.length) % cards.length;
  learnComments();
  drawAnswer();
  drawMark();
  $("paper").scrollTop = 0;
}

function next() {
  if (mark().check && mark().points !== null) give({});
  const later = cards.findIndex((card, place) => place > at && isLeft(card));
  const place = later < 0 ? cards.findIndex(isLeft) : later;
  $("paper").dataset.finished = String(place < 0);
  go(place < 0 ? at : place);
}

/** @param {Partial<Mark>} change @param {number} [wait] */
function give(change, wait) {
  store.set(
    cards[at].map((script) => script.id),
    change,
    wait,
  );
  drawMark();
}

/** Unticking the last item leaves no mark: a zero is given only on purpose.
 * @param {number} n @param {boolean} less Whether to take off a point, or tick the whole item. */
function tick(n, less) {
  if (n >= boxes.length) return;
  const given = ticks(),
    most = sheet.items[n].points,
    step = most > 1 ? 1 : most / 2;
  if (less) given[n] = Math.max(+((given[n] || most) - step).toFixed(4), 0);
  else given[n] = given[n] === most ? 0 : most;
  give(
    total(given)
      ? { points: total(given), ticks: given.join(" + ") }
      : { points: null, ticks: "" },
  );
}

/** @param {number} n */
function reuse(n) {
  if (n >= comments.length) return;
  const used = lines(mark().comment),
    others = used.filter((line) => line !== comments[n]);
  give({
    comment: (others.length < used.length ? others : [...used, comments[n]]).join("\n"),
  });
}

/** @param {string} id */
function toggle(id) {
  $(id).setAttribute("aria-pressed", String(!pressed(id)));
  drawAnswer();
}

/** @type {Record<string, () => void>} */
const actions = {
  enter: next,
  j: () => go(at + 1),
  k: () => go(at - 1),
  arrowright: () => go(at + 1),
  arrowleft: () => go(at - 1),
  f: () =>
    give({
      points: sheet.points,
      ticks: sheet.items.map((item) => item.points).join(" + "),
    }),
  z: () => give({ points: 0, ticks: "" }),
  x: () => give({ points: null, ticks: "" }),
  p: () => {
    pointsBox.focus();
    pointsBox.select();
  },
  c: () => commentBox.focus(),
  m: () => toggle("wide"),
  s: () => toggle("names"),
  v: () => toggle("typed"),
  "?": () => /** @type {HTMLDialogElement} */ ($("help")).showModal(),
  ...Object.fromEntries(COMMENT_KEYS.map((key, n) => [key, () => reuse(n)])),
};

/** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
function actionOf({ key, code, shiftKey, target }) {
  if (target === pointsBox || target === commentBox) {
    if (key === "Escape")
      return () => {
        $("paper").focus();
        drawMark();
      };
    return key === "Enter" && !shiftKey
      ? () => pointsBox.reportValidity() && next()
      : undefined;
  }
  if (key === "Enter" && /** @type {Element} */ (target).matches("a, button, summary"))
    return;
  const digit = /^(?:Digit|Numpad)([1-9])$/.exec(code);
  if (digit && boxes.length) return () => tick(+digit[1] - 1, shiftKey);
  if (/^\d$/.test(key) && !boxes.length) actions.p(); // the digit then lands in the box
  return key === "0" && boxes.length ? actions.z : actions[key.toLowerCase()];
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const action = document.querySelector("dialog[open]") ? undefined : actionOf(event);
  if (action) event.preventDefault();
  action?.();
});
document.addEventListener("click", ({ target, detail }) => {
  const button = /** @type {Element} */ (target).closest("button");
  if (button && detail && !button.closest("dialog"))
    $("paper").focus({ preventScroll: true });
  if (button?.dataset.key) actions[button.dataset.key]();
  if (target instanceof HTMLImageElement) actions.m();
});
for (const [n, box] of boxes.entries())
  box.addEventListener("change", () => tick(n, false));
for (const [n, share] of shares.entries())
  share.addEventListener("click", () => tick(n, true));
commentBox.addEventListener("input", () =>
  give({ comment: commentBox.value.trim() }, TYPING_PAUSE),
);
pointsBox.addEventListener("input", () => {
  const text = pointsBox.value.trim().replace(",", ".");
  const valid = /^(\d+\.?\d*|\.\d+)?$/.test(text) && +text <= sheet.points;
  pointsBox.setCustomValidity(valid ? "" : `Type a number from 0 to ${sheet.points}.`);
  give({ points: valid && text ? +text : null, ticks: "" }); // never the 2 of a mistyped 25
});
addEventListener(
  "beforeunload",
  (event) => store.unsaved.size && event.preventDefault(),
);
go(at);
