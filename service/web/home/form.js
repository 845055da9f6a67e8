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
import { fairOptions, PACES } from "./defaults.js";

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
      null_label: "All",
      description: "The most that may sit down. Left empty, as many as the game allows.",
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
      if (!(input instanceof HTMLElement)) throw error;
      showFault(input, /** @type {Problem} */ (error).message);
    }
  }

  const fair = fairOptions(true);
  const groups = Object.entries({
    "Who sits": seating,
    "Printed variations": rules.options.filter((option) => option.origin === "printed"),
    "House options": rules.options.filter((option) => option.origin !== "printed"),
    "The table": tableOptions.map((each) => ({
      ...each,
      default: fair[each.name] ?? each.default,
    })),
  }).filter(([, options]) => options.length);
  dialog(`A table of ${rules.title}`, (close) =>
    h(
      "form.stack.table-form",
      { onsubmit, onchange },
      !rules.real_time && paceField(),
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

/**
 * Beside the field, until it is changed.
 * @param {HTMLElement} input
 * @param {string} message
 */
function showFault(input, message) {
  const place = input.closest("label")?.querySelector(".fault");
  place?.replaceChildren(message);
  input.ariaInvalid = "true";
  input.focus();
  input.oninput = () => {
    place?.replaceChildren();
    input.ariaInvalid = null;
  };
}

function paceField() {
  const paces = Object.entries(PACES).map(([value, { label }]) => h("option", { value }, label));
  const help = h("small", {}, "Sets the times for a turn, a buy, a break and a vote together.");
  const select = h(
    "select",
    { name: "pace" },
    paces,
    h("option", { value: "", hidden: true }, "Your own times"),
  );
  return h("fieldset", {}, h("label", {}, h("span", {}, "Pace", help), select));
}

/**
 * Keeps the fields that depend on others in step.
 * @param {Event & {target: HTMLInputElement, currentTarget: HTMLFormElement}} event
 */
function onchange({ target, currentTarget: form }) {
  /** @type {Record<string, OptionValue>} */
  let values = {};
  if (target.name === "pace") values = PACES[target.value].seconds;
  else if (target.name in PACES.live.seconds) values = { pace: "" };
  else if (target.name === "sit")
    values = { broadcast_hands: fairOptions(target.checked).broadcast_hands };
  for (const [name, value] of Object.entries(values)) {
    const input = form.elements.namedItem(name);
    if (input) Reflect.set(input, "value", String(value));
  }
}

/** @param {Option} option */
function field(option) {
  const label = option.type === "seconds" ? `${option.label}, in seconds` : option.label;
  return h(
    "label",
    {},
    h(
      "span",
      {},
      label,
      h("small", {}, option.description),
      h("small.fault", { "aria-live": "polite" }),
    ),
    input(option),
  );
}

/** @param {Option} option */
function input(option) {
  const { name, type, choices, nullable, minimum, maximum, default: usual } = option;
  if (type === "boolean") return h("input", { name, type: "checkbox", checked: usual });
  if (choices) {
    const options = choices.map((choice, n) =>
      h("option", { value: choice }, option.choice_labels?.[n] ?? choice),
    );
    return h("select", { name, value: String(usual) }, options);
  }
  return h("input", {
    ...{ name, type: "number", min: minimum, max: maximum, value: usual ?? "" },
    step: type === "seconds" ? "any" : 1,
    required: !nullable,
    placeholder: option.null_label,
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
