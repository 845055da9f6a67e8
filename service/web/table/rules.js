/**
 * How to play, and this table's rules and options.
 * @import { View } from "../api/types.js"
 * @import { Setting } from "./setting.js"
 */

import { ruleOptions } from "../rules/house.js";
import { changesToPrinted, nameOfRules, optionList } from "../rules/summary.js";
import { dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

const HINT_KEY = ["H", "Show or hide a hint, at a table that gives them"];

/**
 * @param {Setting} setting
 * @param {View} view
 */
export function openRules(setting, view) {
  const { rules, game } = setting;
  return dialog(`How to play ${rules.title}`, () =>
    h(
      "div.prose",
      {},
      h("p.hint", {}, `${nameOfRules(rules, view.options)}.`),
      game
        .howToPlay(view)
        .map(([heading, text]) => h("p", {}, h("strong", {}, `${heading}. `), text)),
      houseRulesOf(setting, view),
      h("h3", {}, "At this table"),
      optionList(otherOptions(setting), view.options, () => true),
      h("h3", {}, "Keys"),
      h(
        "dl.pairs",
        {},
        [...game.keys, HINT_KEY].map(([key, does]) => [h("dt", {}, key), h("dd", {}, does)]),
      ),
    ),
  );
}

/**
 * Nothing at a table that plays the printed game.
 * @param {Setting} setting
 * @param {View} view
 */
export function houseRulesOf({ rules }, { options }) {
  const changes = changesToPrinted(rules, options);
  const heading = h("h3", {}, "What differs from the printed game");
  return changes.length > 0 && h("div.stack.house-rules", {}, heading, changes);
}

/**
 * The clocks and the table's own options, where they are not the defaults.
 * @param {Setting} setting
 * @param {View} view
 */
export function tableOptionsOf(setting, { options }) {
  const shown = otherOptions(setting).filter((each) => options[each.name] !== each.default);
  const list = optionList(shown, options, ({ name }) => name === "hints");
  return shown.length > 0 && h("section.stack", {}, h("h3", {}, "At this table"), list);
}

/** @param {Setting} setting */
function otherOptions({ rules, tableOptions }) {
  const house = ruleOptions(rules);
  return [...rules.options.filter((option) => !house.includes(option)), ...tableOptions];
}
