// Tells the reader whether the numbers typed under an exercise are right.
"use strict";

/** @type {Record<Mark, string>} */
const REMARKS = {
  right: "Correct.",
  rough: "Give at least two significant digits.",
  close: "Close. Check your working, and round only at the end.",
  sign: "Check the sign.",
  percent: "If this is a percentage, add the % sign.",
  wrong: "Not yet.",
  unread: "Type one number.",
};

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement} field
 * @param {string} key
 */
function connectField(form, field, key) {
  const input = one(field, "input", HTMLInputElement);
  const output = one(field, "output", HTMLOutputElement);
  /** @param {Mark} [mark] */
  const show = (mark) => {
    field.dataset.mark = mark ?? "";
    output.textContent = mark ? REMARKS[mark] : "";
  };
  const check = () => {
    const answer = JSON.parse(input.dataset.answer ?? "");
    const blank = !input.value.trim();
    show(blank ? undefined : markNumber(input.value, answer));
    remember(`${key}:checked`, blank ? null : input.value);
  };
  input.addEventListener("input", () => {
    show();
    remember(key, input.value || null);
  });
  form.addEventListener("submit", check);
  input.value = recall(key) ?? "";
  if (input.value === recall(`${key}:checked`)) check();
}

document.addEventListener("DOMContentLoaded", () => {
  for (const form of all(document, ".ll-answers", HTMLFormElement)) {
    all(form, "label", HTMLElement).forEach((field, at) => {
      connectField(form, field, `${form.dataset.exercise}:${at}`);
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const inputs = all(form, "input", HTMLInputElement);
      if (inputs.every((input) => !input.value.trim())) inputs[0].focus();
    });
  }
});
