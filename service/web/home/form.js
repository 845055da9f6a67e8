/**
 * The form for a new table. Every field comes from `/v1/rules`.
 * @import { GameRules, Option, Options } from "../api/types.js"
 */

import { Problem, post } from "../api/http.js";
import { randomText } from "../api/random.js";
import { rooted } from "../api/root.js";
import { lastRules, linkedRules, offerRulesLink, rememberRules } from "../rules/link.js";
import { nameOfRules } from "../rules/summary.js";
import { button } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { h, region, render } from "../ui/dom.js";
import { requirePlayer } from "../ui/sign-up.js";
import { PACES } from "./defaults.js";
import { Draft } from "./draft.js";
import { fold, menu, optionRow, row, showFault } from "./fields.js";
import { changesNote, decksAdvice, presetPicker, ruleFolds } from "./house-rules.js";

/**
 * Opens the form if the address carries house rules.
 * @param {GameRules[]} offered
 * @param {Option[]} tableOptions
 */
export function openLinkedForm(offered, tableOptions) {
  const linked = linkedRules(offered);
  if (linked === "broken") {
    const text =
      "It may have been cut short, or hold rules that this server does not have. Ask for it again, or make a table yourself.";
    dialog("This link to house rules does not work", () => h("p", {}, text));
  } else if (linked) openTableForm(linked.rules, tableOptions, linked.chosen);
}

/**
 * @param {GameRules} rules
 * @param {Option[]} tableOptions
 * @param {Options} [linked]  The house rules of a link, in place of the last ones.
 */
export function openTableForm(rules, tableOptions, linked) {
  const place = region("table-form");
  const start = linked ?? lastRules(rules);
  const draft = new Draft(rules, tableOptions, start, redraw);
  const source = linked ? "From the link" : "As last time";

  function redraw() {
    const focused = document.activeElement;
    const name = `${draft.edits === start ? source : "Now"}: ${nameOfRules(rules, draft.edits)}.`;
    render(
      place,
      h(
        "form.stack",
        // The browser's own check cannot point into a closed fold, and the server's says more.
        { onsubmit, novalidate: true },
        Object.keys(start).length > 0 && h("p.hint", {}, name),
        presetPicker(draft),
        decksAdvice(draft),
        h("div.folds", {}, ruleFolds(draft), tableFold(draft), !rules.real_time && paceRow(draft)),
        changesNote(draft),
        h(
          "div.actions",
          {},
          button("Share rules", () => offerRulesLink(rules, draft.chosen)),
          h("button.button.primary", {}, "Open the table"),
        ),
      ),
    );
    // Some buttons go once they are pressed, and the keyboard would be left outside the form.
    if (!focused?.isConnected) place.querySelector("summary")?.focus({ preventScroll: true });
  }

  /** @param {SubmitEvent & {submitter: HTMLButtonElement}} event */
  async function onsubmit(event) {
    event.preventDefault();
    const { submitter } = event;
    const unread = [...place.querySelectorAll("input")].find((each) => each.validity.badInput);
    if (unread) return showFault(place, draft, unread.dataset.field ?? "", "Must be a number.");
    if (!(await requirePlayer())) return;
    submitter.disabled = true;
    try {
      const { request, chosen } = draft;
      const { id } = await post("/v1/games", { ...request, entropy: randomText() });
      rememberRules(rules, chosen);
      location.assign(rooted(`/games/${id}`));
    } catch (error) {
      submitter.disabled = false;
      const field = error instanceof Problem && error.field;
      if (!field || !showFault(place, draft, field, error.message)) throw error;
    }
  }

  redraw();
  dialog(`A table of ${rules.title}`, () => place);
}

/** @param {Draft} draft */
function paceRow(draft) {
  const paces = Object.entries(PACES);
  const current = paces.find(([, { seconds }]) =>
    Object.entries(seconds).every(([name, value]) => draft.table[name] === value),
  );
  /** @type {[string, string][]} */
  const choices = paces.map(([name, { label }]) => [name, label]);
  if (!current) choices.push(["", "Your own times"]);
  /** @param {string} name */
  const set = (name) => draft.setTable(PACES[name].seconds);
  return row(draft, "pace", "Pace", null, menu(choices, current?.[0] ?? "", set, { name: "pace" }));
}

/** @param {Draft} draft */
function tableFold(draft) {
  const { rules, table, others } = draft;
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
  /**
   * @param {Option} option
   * @param {string} [field]
   */
  const tableRow = (option, field) =>
    optionRow(draft, option, table[option.name], (values) => draft.setTable(values), field);
  return fold(
    "The table",
    "Seats, clocks, undo",
    seating.map((option) => tableRow(option, option.name)),
    others.map((option) => tableRow(option)),
  );
}
