/**
 * The parts of the form for a new table. Each is marked with the `field` that a 422 would name.
 * @import { Option, OptionValue } from "../api/types.js"
 * @import { Child, Props } from "../ui/dom.js"
 * @import { Draft } from "./draft.js"
 */

import { h } from "../ui/dom.js";

const FAULT_ID = "table-form-fault";

/**
 * @param {string} title
 * @param {string} gist  What it holds, for a host who leaves it folded.
 * @param {Child[]} content
 */
export function fold(title, gist, ...content) {
  const summary = h("summary", {}, h("span", {}, title), " ", h("small", {}, gist));
  return h("details", { key: title }, summary, content);
}

/**
 * @param {Draft} draft
 * @param {string} field
 */
export function faultAt({ fault }, field) {
  return fault?.field === field && h("small.fault", { id: FAULT_ID, role: "alert" }, fault.message);
}

/**
 * For the control that takes the focus when `field` is refused.
 * @param {Draft} draft
 * @param {string} field
 * @returns {Props}
 */
export function marked({ fault }, field) {
  return { "data-field": field, "aria-describedby": (fault?.field === field && FAULT_ID) || null };
}

/**
 * Shows a refusal at its field, or else at the nearest that holds it, and unfolds the way there.
 * @param {HTMLElement} form
 * @param {Draft} draft
 * @param {string} field
 * @param {string} message
 * @returns {boolean} false if the form has no place for it
 */
export function showFault(form, draft, field, message) {
  const round = field.match(/^options\.contracts\.(\d+)/);
  if (round) draft.openRound = Number(round[1]);
  draft.redraw();
  for (const path = field.split("."); path.length; path.pop()) {
    const control = form.querySelector(`[data-field="${CSS.escape(path.join("."))}"]`);
    if (!(control instanceof HTMLElement)) continue;
    draft.fault = { field: path.join("."), message };
    draft.redraw();
    control.closest("details")?.setAttribute("open", "");
    control.focus({ preventScroll: true });
    form.querySelector(".fault")?.scrollIntoView({ block: "center" });
    return true;
  }
  return false;
}

/**
 * @param {Draft} draft
 * @param {string} field
 * @param {Child} label
 * @param {Child} help
 * @param {Child} control
 */
export function row(draft, field, label, help, control) {
  const parts = [h("span", {}, label), " ", help && h("small", {}, help), control];
  return h("div.field", { key: field }, h("label", {}, parts), faultAt(draft, field));
}

/**
 * @param {Draft} draft
 * @param {string} field
 * @param {OptionValue | undefined} value
 * @param {(value: number | null) => void} set  Null if it is left empty.
 * @param {Props} props
 */
export function numberInput(draft, field, value, set, props) {
  /** @param {{target: HTMLInputElement}} event */
  function oninput({ target }) {
    // Half a number, such as "1.", reads as empty, and drawing that would wipe it.
    if (!target.validity.badInput) set(target.value === "" ? null : Number(target.value));
  }
  return h("input", {
    ...{ type: "number", inputmode: props.step === "any" ? "decimal" : "numeric" },
    ...{ value: value ?? "", oninput, "aria-invalid": draft.fault?.field === field || null },
    ...marked(draft, field),
    ...props,
  });
}

/**
 * @param {boolean} checked
 * @param {(checked: boolean) => void} set
 * @param {Props} props
 */
export function checkbox(checked, set, props) {
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => set(target.checked);
  return h("input", { type: "checkbox", checked, onchange, ...props });
}

/**
 * @template T
 * @param {[value: T, text: string][]} choices
 * @param {T} value
 * @param {(value: T) => void} set
 * @param {Props} props
 */
export function menu(choices, value, set, props) {
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => set(choices[target.selectedIndex][0]);
  const options = choices.map(([each, text]) => h("option", { value: String(each) }, text));
  return h("select", { value: String(value), onchange, ...props }, options);
}

/**
 * @param {Draft} draft
 * @param {Option} option  Left empty it is null if it can be, and else its `default`.
 * @param {OptionValue} value
 * @param {(values: Record<string, OptionValue>) => void} set
 * @param {string} [field]
 */
export function optionRow(draft, option, value, set, field = `options.${option.name}`) {
  const { name, type, choices, minimum: min, maximum: max } = option;
  /** @param {OptionValue} chosen */
  const choose = (chosen) => set({ [name]: chosen });
  function control() {
    const props = { name, ...marked(draft, field) };
    if (type === "boolean") return checkbox(Boolean(value), choose, props);
    if (choices) {
      /** @type {[OptionValue, string][]} */
      const labelled = choices.map((each, n) => [each, option.choice_labels?.[n] ?? String(each)]);
      return menu(labelled, value, choose, props);
    }
    const [step, placeholder] = [
      type === "seconds" ? "any" : 1,
      option.null_label ?? option.default,
    ];
    return numberInput(draft, field, value, choose, { name, min, max, step, placeholder });
  }
  const label = type === "seconds" ? `${option.label}, in seconds` : option.label;
  return row(draft, field, label, option.description, control());
}
