/**
 * The form's list of rounds, and the editor of one round's contract.
 * @import { Round } from "../api/types.js"
 * @import { Draft } from "./draft.js"
 */

import { inFull, meldsInWords, PRINTED_DEAL, termsInWords } from "../rules/contracts.js";
import { button, tool } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { capitalised } from "../ui/words.js";
import { checkbox, faultAt, marked, menu, numberInput, row } from "./fields.js";

const KINDS = /** @type {const} */ ([
  { list: "sets", noun: "set", usualSize: 3 },
  { list: "runs", noun: "run", usualSize: 4 },
]);

/**
 * @param {Draft} draft
 * @param {Record<string, any>} schema  Of the option `contracts`.
 */
export function contractsEditor(draft, schema) {
  const { contracts, buys, rounds: last } = draft.house;
  /** @type {Round[]} */
  const rounds = contracts;

  /**
   * @param {Round} round
   * @param {number} index
   */
  function item(round, index) {
    const field = `options.contracts.${index}`;
    const open = draft.openRound === index;
    const full = inFull(round, buys);
    function onclick() {
      draft.openRound = open ? null : index;
      draft.redraw();
    }
    const terms = index < last ? termsInWords(full, buys) : "Not played";
    return h(
      "li",
      { class: open && "open" },
      h(
        "button.round",
        { type: "button", "aria-expanded": open, onclick, ...marked(draft, field) },
        h("b", {}, index + 1),
        " ",
        h("span", {}, meldsInWords(full), " ", h("small", {}, terms)),
      ),
      faultAt(draft, field),
      open &&
        h(
          "div.contract",
          { role: "group", "aria-label": `Round ${index + 1}` },
          contractFields(draft, rounds, index, schema.items.properties),
          placeButtons(draft, rounds, index),
        ),
    );
  }

  function add() {
    const { sets, runs, deal } = rounds[rounds.length - 1];
    rearrange(draft, [...rounds, { sets, runs, deal }], rounds.length);
  }
  return [
    h("ol.rounds", { "aria-label": "Contracts" }, rounds.map(item)),
    button("Add a round", add, { class: "wide", disabled: rounds.length >= schema.maxItems }),
  ];
}

/**
 * @param {Draft} draft
 * @param {Round[]} contracts
 * @param {number | null} open  The round to unfold.
 * @param {number | null} [focused]
 */
function rearrange(draft, contracts, open, focused = open) {
  draft.openRound = open;
  const { rounds } = draft.edits;
  draft.setRules({ contracts, rounds: rounds > contracts.length ? null : rounds });
  focusRound(focused);
}

/**
 * The button that was pressed may be gone, and the keyboard would start again from the top.
 * @param {number | null} index
 */
function focusRound(index) {
  const round = document.querySelector(`[data-field="options.contracts.${index}"]`);
  if (round instanceof HTMLElement) round.focus();
}

/**
 * @param {Draft} draft
 * @param {Round[]} rounds
 * @param {number} index
 */
function placeButtons(draft, rounds, index) {
  const others = rounds.toSpliced(index, 1);
  /** @param {number} to */
  const move = (to) => rearrange(draft, others.toSpliced(to, 0, rounds[index]), to);
  const remove = () => rearrange(draft, others, null, Math.min(index, others.length - 1));
  return h(
    "div.three",
    {},
    button("Earlier", () => move(index - 1), { disabled: index === 0 }),
    button("Later", () => move(index + 1), { disabled: index === others.length }),
    button("Remove", remove, { disabled: others.length === 0 }),
  );
}

/**
 * @param {Draft} draft
 * @param {Round[]} rounds
 * @param {number} index
 * @param {Record<string, any>} limits  The schema of each of a round's fields.
 */
function contractFields(draft, rounds, index, limits) {
  const round = rounds[index];
  const field = `options.contracts.${index}`;
  /** @param {Record<string, unknown>} values */
  const set = (values) =>
    draft.setRules({ contracts: rounds.with(index, { ...round, ...values }) });
  const count = KINDS.flatMap(({ list }) => round[list] ?? []).length;

  const melds = KINDS.map(({ list, noun }) =>
    round[list]?.map((size, n, sizes) => {
      const choices = numbered(limits[list].items, (each) => `${capitalised(noun)} of ${each}`);
      function remove() {
        set({ [list]: sizes.toSpliced(n, 1) });
        focusRound(index);
      }
      return h(
        "div.sized",
        { key: `${list} ${n}` },
        menu(choices, size, (chosen) => set({ [list]: sizes.with(n, chosen) }), {
          "aria-label": `Size of ${noun} ${n + 1}`,
        }),
        tool("close", `Remove ${noun} ${n + 1}`, remove),
      );
    }),
  );
  const adders = KINDS.map(({ list, noun, usualSize }) =>
    button(`+ ${noun}`, () => set({ [list]: [...(round[list] ?? []), usualSize] }), {
      disabled: count >= limits[list].maxItems,
    }),
  );
  const deal = numberInput(
    draft,
    `${field}.deal`,
    round.deal === undefined ? PRINTED_DEAL : round.deal,
    (chosen) => set({ deal: chosen }),
    { min: limits.deal.minimum, max: limits.deal.maximum, placeholder: PRINTED_DEAL },
  );
  /** @type {[number | null | undefined, string][]} */
  const buyChoices = [
    [undefined, "The table’s"],
    ...numbered(limits.buys, String),
    [null, "No limit"],
  ];
  const buys = menu(buyChoices, round.buys, (chosen) => set({ buys: chosen }), {});
  const allOut = checkbox(Boolean(round.all_out), (chosen) => set({ all_out: chosen }), {});
  return [
    h("small", {}, "Choose a meld to change its size."),
    h("div.two", {}, melds),
    h("div.two", {}, adders),
    row(draft, `${field}.deal`, "Cards dealt", null, deal),
    row(draft, `${field}.buys`, "Buys this round", null, buys),
    row(draft, `${field}.all_out`, "All out", limits.all_out.description, allOut),
  ];
}

/**
 * @param {{minimum: number, maximum: number}} range
 * @param {(number: number) => string} text
 * @returns {[number, string][]}
 */
function numbered({ minimum, maximum }, text) {
  return Array.from({ length: maximum - minimum + 1 }, (_, n) => [minimum + n, text(minimum + n)]);
}
