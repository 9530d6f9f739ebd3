// Makes menus and sliders from the catalogue's descriptions.

/** @import { Control, Value, Values } from "./types.d.ts" */

/** @param {Value} value */
const written = (value) => String(value).replace("-", "−");

/** @param {string[]} names */
function menu(names) {
  const select = document.createElement("select");
  select.append(...names.map((name, at) => new Option(name, String(at))));
  return select;
}

/** @param {number} stops */
function slider(stops) {
  const input = document.createElement("input");
  return Object.assign(input, { type: "range", min: "0", max: String(stops - 1) });
}

/**
 * @param {Control} control
 * @param {(value: Value) => void} onChange
 */
function field({ label, values, names }, onChange) {
  const input = names ? menu(names) : slider(values.length);
  input.ariaLabel = label;
  input.addEventListener("input", () => onChange(values[Number(input.value)]));
  const shown = make("b", { ariaHidden: "true" });
  const element = make("label", {}, make("span", {}, label, " ", shown), input);
  /** @param {Value} value */
  function show(value) {
    input.value = String(values.indexOf(value));
    if (!names) input.ariaValueText = shown.textContent = written(value);
  }
  return { element, show };
}

/**
 * Fills an element with controls, and returns a function that sets their values.
 * @param {Element} parent
 * @param {Record<string, Control>} controls
 * @param {(name: string, value: Value) => void} onChange
 * @returns {(values: Values) => void}
 */
export function addControls(parent, controls, onChange) {
  const fields = Object.entries(controls).map(([name, control]) => ({
    name,
    when: control.when,
    ...field(control, (value) => onChange(name, value)),
  }));
  parent.replaceChildren(...fields.map(({ element }) => element));
  /** @type {Values | undefined} */
  let shown;
  return (values) => {
    if (values === shown) return;
    shown = values;
    for (const { name, when, element, show } of fields) {
      show(values[name]);
      element.hidden = when !== null && !when[1].includes(values[when[0]]);
    }
  };
}
