/**
 * The form's house rules: the presets, and the folds that change them.
 * @import { Option } from "../api/types.js"
 * @import { Draft } from "./draft.js"
 */

import { runsOutOfCards } from "../rules/contracts.js";
import { presetOf, presetsOf, ruleOptions, structured, usual } from "../rules/house.js";
import { rankName, SCORED } from "../rules/points.js";
import { changesToPreset } from "../rules/summary.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { counted } from "../ui/words.js";
import { contractsEditor } from "./contracts.js";
import { faultAt, fold, numberInput, optionRow } from "./fields.js";

/** @param {Draft} draft */
export function presetPicker(draft) {
  const picked = draft.house.preset;
  const choices = presetsOf(draft.rules).map(({ name, label, summary }) =>
    h(
      "label",
      {},
      h("input", {
        ...{ type: "radio", name: "preset", value: name, checked: name === picked },
        onchange: () => draft.pick(name),
      }),
      h("span", {}, h("strong", {}, label), " ", h("small", {}, summary)),
    ),
  );
  return choices.length > 0 && h("fieldset.presets", { "aria-label": "Rules" }, choices);
}

/**
 * What the folds hide, and the ways back.
 * @param {Draft} draft
 */
export function changesNote(draft) {
  const changes = changesToPreset(draft.rules, draft.edits);
  const { preset } = draft.chosen;
  const label = presetOf(draft.rules, draft.edits)?.label;
  return (
    changes.length > 0 &&
    h(
      "div.advice",
      { key: "changes" },
      h("span", {}, `Changed: ${changes.join(", ")}.`),
      preset && button(`Back to ${label}`, () => draft.reset(preset)),
      button("Back to the printed rules", () => draft.reset()),
    )
  );
}

/** @param {Draft} draft */
export function decksAdvice(draft) {
  return (
    runsOutOfCards(draft.house, Number(draft.table.max_seats ?? draft.rules.max_seats)) &&
    h(
      "div.advice",
      { key: "decks" },
      h("span", {}, "With five or more players, two decks can run out in these long rounds."),
      button("Use three decks", () => draft.setRules({ decks: 3 })),
    )
  );
}

/** @param {Draft} draft */
export function ruleFolds(draft) {
  const { rules, edits, house, chosen } = draft;
  const before = usual(rules, edits);

  /** @param {Option} option */
  function ruleRow(option) {
    const { name } = option;
    const shown = { ...option, default: before[name] };
    /** @param {Record<string, unknown>} values */
    const set = (values) => draft.setRules(values);
    if (name !== "rounds") {
      return optionRow(draft, shown, name in edits ? edits[name] : house[name], set);
    }
    const description = "For a shorter game, the round that ends it.";
    const all = { null_label: `All ${before.rounds}`, maximum: before.rounds, description };
    return optionRow(draft, { ...shown, ...all }, edits.rounds ?? null, set);
  }

  const [contracts, points] = [structured(rules, "contracts"), structured(rules, "points")];
  const [rounds, numberCards] = ["rounds", "number_cards"].map((name) =>
    rules.options.find((option) => option.name === name),
  );
  const rest = ruleOptions(rules).filter((option) => option !== rounds && option !== numberCards);
  const groups = Object.entries({
    "Printed variations": rest.filter(({ origin }) => origin === "printed"),
    "House options": rest.filter(({ origin }) => origin !== "printed"),
  });
  return [
    contracts &&
      fold(
        "Contracts",
        counted(house.rounds, "round"),
        contractsEditor(draft, contracts.schema),
        rounds && ruleRow(rounds),
      ),
    points &&
      fold(
        "Points",
        `Ace ${house.points.A}, joker ${house.points.JK}`,
        numberCards && ruleRow(numberCards),
        pointsEditor(draft, points.schema, before.points),
      ),
    groups.map(([title, options]) => {
      const count = options.filter(({ name }) => name in chosen).length;
      const gist = count ? counted(count, "change") : "";
      return options.length > 0 && fold(title, gist, options.map(ruleRow));
    }),
  ];
}

/**
 * @param {Draft} draft
 * @param {Record<string, any>} schema
 * @param {Record<string, number>} before  What a rank costs if its field is left alone.
 */
function pointsEditor(draft, schema, before) {
  const given = draft.edits.points ?? {};
  const cells = SCORED.map((rank) => {
    const { minimum: min, maximum: max } = schema.properties[rank];
    const input = numberInput(
      draft,
      `options.points.${rank}`,
      rank in given ? given[rank] : before[rank],
      (cost) => draft.setRules({ points: { ...given, [rank]: cost } }),
      { min, max, placeholder: before[rank] },
    );
    return [h("label", {}, rankName(rank), input), faultAt(draft, `options.points.${rank}`)];
  });
  return h("fieldset.ranks", { "aria-label": "Points by rank" }, cells);
}
