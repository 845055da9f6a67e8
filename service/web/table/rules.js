/**
 * How to play, and this table's options.
 * @import { Option, OptionValue, View } from "../api/types.js"
 * @import { Setting } from "./setting.js"
 */

import { dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { duration } from "../ui/words.js";

/**
 * @param {Setting} setting
 * @param {View} view
 */
export function openRules(setting, view) {
  const { howToPlay, keys } = setting.game;
  return dialog(`How to play ${setting.rules.title}`, () =>
    h(
      "div.prose",
      {},
      howToPlay(view).map(([heading, text]) => h("p", {}, h("strong", {}, `${heading}. `), text)),
      h("h3", {}, "At this table"),
      h("p.hint", {}, "Where an option differs from the text above, the option holds."),
      optionList(setting, view, "all"),
      h("h3", {}, "Keys"),
      h(
        "dl.pairs",
        {},
        keys.map(([key, does]) => [h("dt", {}, key), h("dd", {}, does)]),
      ),
    ),
  );
}

/**
 * @param {Setting} setting
 * @param {View} view
 * @param {"all" | "changed"} which
 */
export function optionList({ rules, tableOptions }, { options }, which) {
  const shown = [...rules.options, ...tableOptions].filter(
    (option) => which === "all" || options[option.name] !== option.default,
  );
  const rows = shown.map((option) => [
    h("dt", {}, option.label, which === "all" && h("small", {}, option.description)),
    h("dd", {}, written(option, options[option.name])),
  ]);
  return rows.length > 0 && h("dl.pairs.options", {}, rows);
}

/**
 * @param {Option} option
 * @param {OptionValue} value
 */
function written(option, value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (value === null) return option.null_label ?? "none";
  const label = option.choice_labels?.[option.choices?.indexOf(value) ?? -1];
  if (label) return label;
  return option.type === "seconds" ? duration(Number(value)) : String(value);
}
