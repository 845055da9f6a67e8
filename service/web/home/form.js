/**
 * The form for a new table. Every field comes from `/v1/rules`.
 * @import { GameRules, Option, OptionValue } from "../api/types.js"
 */

import { Problem, post } from "../api/http.js";
import { randomText } from "../api/random.js";
import { rooted } from "../api/root.js";
import { button } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { requirePlayer } from "../ui/sign-up.js";

/**
 * @param {GameRules} rules
 * @param {Option[]} tableOptions
 */
export function openTableForm(rules, tableOptions) {
  /** @type {Option[]} */
  const seating = [
    {
      ...{ name: "max_seats", label: "Seats", type: "integer", default: null, origin: "house" },
      ...{ minimum: rules.min_seats, maximum: rules.max_seats, choices: null, nullable: true },
      description: "The most that may sit down. Without it, as many as the game allows.",
    },
    {
      ...{ name: "sit", label: "I play too", type: "boolean", default: true, origin: "house" },
      ...{ minimum: null, maximum: null, choices: null, nullable: false },
      description: "If not, you host the table and watch.",
    },
  ];

  /** @param {SubmitEvent & {target: HTMLFormElement, submitter: HTMLButtonElement}} event */
  async function onsubmit(event) {
    event.preventDefault();
    const { target: form, submitter } = event;
    const options = read(form, [...rules.options, ...tableOptions]);
    const table = { game: rules.game, options, entropy: randomText(), ...read(form, seating) };
    if (!(await requirePlayer())) return;
    submitter.disabled = true;
    try {
      location.assign(rooted(`/games/${(await post("/v1/games", table)).id}`));
    } catch (error) {
      submitter.disabled = false;
      const name = error instanceof Problem && error.field?.split(".").at(-1);
      const input = name && form.elements.namedItem(name);
      if (input instanceof HTMLElement) input.focus();
      throw error;
    }
  }

  const groups = Object.entries({
    "Who sits": seating,
    "Printed variations": rules.options.filter((option) => option.origin === "printed"),
    "House options": rules.options.filter((option) => option.origin !== "printed"),
    "The table": tableOptions,
  }).filter(([, options]) => options.length);
  dialog(`A table of ${rules.title}`, (close) =>
    h(
      "form.stack.table-form",
      { onsubmit },
      groups.map(([title, options]) =>
        h("fieldset", {}, h("legend", {}, title), options.map(field)),
      ),
      h(
        "div.actions",
        {},
        button("Cancel", close),
        h("button.button.primary", {}, "Open the table"),
      ),
    ),
  );
}

/** @param {Option} option */
function field(option) {
  const label = option.type === "seconds" ? `${option.label}, in seconds` : option.label;
  return h("label", {}, h("span", {}, label, h("small", {}, option.description)), input(option));
}

/** @param {Option} option */
function input({ name, type, choices, nullable, minimum, maximum, default: usual }) {
  if (type === "boolean") return h("input", { name, type: "checkbox", checked: usual });
  if (choices) {
    const options = choices.map((choice) => h("option", {}, choice));
    return h("select", { name, value: String(usual) }, options);
  }
  return h("input", {
    ...{ name, type: "number", min: minimum, max: maximum, value: usual ?? "" },
    step: type === "seconds" ? "any" : 1,
    required: !nullable,
    placeholder: nullable ? "none" : null,
  });
}

/**
 * @param {HTMLFormElement} form
 * @param {Option[]} options
 * @returns {Record<string, OptionValue>}
 */
function read(form, options) {
  const data = new FormData(form);
  /** @param {Option} option */
  function valueIn({ name, type, choices }) {
    const text = data.get(name);
    if (type === "boolean") return text !== null;
    if (choices) return choices.find((choice) => String(choice) === text) ?? null;
    return text ? Number(text) : null;
  }
  return Object.fromEntries(options.map((option) => [option.name, valueIn(option)]));
}
