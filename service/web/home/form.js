/**
 * The form for a new table. Every field comes from `/v1/rules`.
 * @import { GameRules, Option, Options } from "../api/types.js"
 */

import { Problem, post } from "../api/http.js";
import { randomText } from "../api/random.js";
import { rooted } from "../api/root.js";
import { changed, differences } from "../rules/house.js";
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
  const start = linked ?? lastRules(rules);
  openForm(new Draft(rules, tableOptions, start), {
    title: `A table of ${rules.title}`,
    source: Object.keys(start).length > 0 && (linked ? "From the link" : "As last time"),
    action: "Open the table",
    seating: true,
    async send({ request, chosen }) {
      const { id } = await post("/v1/games", { ...request, entropy: randomText() });
      rememberRules(rules, chosen);
      location.assign(rooted(`/games/${id}`));
    },
  });
}

/**
 * The same form, for the options that all of a club's tables start from.
 * @param {GameRules} rules
 * @param {Option[]} tableOptions
 * @param {Options} given
 * @param {(options: Options) => Promise<void>} save
 */
export function openRulesForm(rules, tableOptions, given, save) {
  const draft = new Draft(rules, tableOptions, differences(rules, given));
  const own = draft.others.filter(({ name }) => name in given).map(({ name }) => name);
  /** @type {Options} What a club's table gets where the club says nothing. */
  const usual = { ...draft.table, open: false };
  draft.table = { ...usual, ...Object.fromEntries(own.map((name) => [name, given[name]])) };
  // What the club has set stays set, even if it is what this app would choose.
  const unsaid = Object.fromEntries(Object.entries(usual).filter(([name]) => !own.includes(name)));
  openForm(draft, {
    title: `House rules for ${rules.title}`,
    source: false,
    action: "Save",
    seating: false,
    async send({ chosen, otherValues }, close) {
      await save({ ...chosen, ...changed(otherValues, unsaid) });
      close();
    },
  });
}

/**
 * @typedef {object} Purpose
 * @property {string} title
 * @property {string | false} source  Where the rules that it starts with come from.
 * @property {string} action
 * @property {boolean} seating  Whether it asks about seats.
 * @property {(draft: Draft, close: () => void) => Promise<void>} send
 */

/**
 * @param {Draft} draft
 * @param {Purpose} purpose
 */
function openForm(draft, { title, source, action, seating, send }) {
  const place = region("table-form");
  const { rules, edits: start } = draft;
  let close = () => {};

  function redraw() {
    const focused = document.activeElement;
    const name = `${draft.edits === start ? source : "Now"}: ${nameOfRules(rules, draft.edits)}.`;
    const folds = [ruleFolds(draft), tableFold(draft, seating), !rules.real_time && paceRow(draft)];
    render(
      place,
      h(
        "form.stack",
        // The browser's own check cannot point into a closed fold, and the server's says more.
        { onsubmit, novalidate: true },
        source && h("p.hint", {}, name),
        presetPicker(draft),
        decksAdvice(draft),
        h("div.folds", {}, folds),
        changesNote(draft),
        h(
          "div.actions",
          {},
          button("Share rules", () => offerRulesLink(rules, draft.chosen)),
          h("button.button.primary", {}, action),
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
      await send(draft, close);
    } catch (error) {
      submitter.disabled = false;
      // A club's options are by game.
      const field = error instanceof Problem && error.field?.replace(`.${rules.game}.`, ".");
      if (!field || !showFault(place, draft, field, error.message)) throw error;
    }
  }

  draft.redraw = redraw;
  redraw();
  dialog(title, (closeDialog) => {
    close = closeDialog;
    return place;
  });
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

/**
 * @param {Draft} draft
 * @param {boolean} withSeats
 */
function tableFold(draft, withSeats) {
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
    withSeats ? "Seats, clocks, undo" : "Clocks, undo, who may sit",
    withSeats && seating.map((option) => tableRow(option, option.name)),
    others.map((option) => tableRow(option)),
  );
}
