/**
 * House rules in a player's words.
 * @import { GameRules, Option, Options, OptionValue } from "../api/types.js"
 */

import { h } from "../ui/dom.js";
import { counted, duration } from "../ui/words.js";
import { meldsInWords, played, sameRounds, termsInWords } from "./contracts.js";
import { differences, presetOf, ruleOptions, settled } from "./house.js";
import { pointsInWords, samePoints } from "./points.js";

/**
 * "Shanghai rules, with 2 changes".
 * @param {GameRules} rules
 * @param {Options} given
 */
export function nameOfRules(rules, given) {
  const count = changesToPreset(rules, given).length;
  const name = `${presetOf(rules, given)?.label ?? "Printed"} rules`;
  return count ? `${name}, with ${counted(count, "change")}` : name;
}

/**
 * One line about the game. Nothing once a change may have made it untrue.
 * @param {GameRules} rules
 * @param {Options} given
 */
export function summaryOf(rules, given) {
  const preset = presetOf(rules, given);
  if (!preset) return rules.summary;
  if (changesToPreset(rules, given).length) return null;
  return preset.name === "printed" ? rules.summary : preset.summary;
}

/**
 * The label of each rule that departs from the preset.
 * @param {GameRules} rules
 * @param {Options} given
 */
export function changesToPreset(rules, given) {
  const chosen = differences(rules, given);
  return [...rules.structured_options, ...rules.options]
    .filter(({ name }) => name !== "preset" && name in chosen)
    .map(({ label }) => label);
}

/**
 * All that differs from the printed game, whether by the preset or by choice. Empty if nothing does.
 * @param {GameRules} rules
 * @param {Options} given
 */
export function changesToPrinted(rules, given) {
  const [house, printed] = [settled(rules, given), settled(rules, {})];
  const rounds = played(house);
  const ownRounds = !sameRounds(
    rounds,
    printed.contracts?.slice(0, house.rounds) ?? [],
    house.buys,
  );
  const ownPoints = house.points && !samePoints(house.points, printed.points);
  // The points say all that `number_cards` does, and overrule it.
  const options = ruleOptions(rules).filter(
    ({ name }) => house[name] !== printed[name] && name !== "number_cards",
  );
  return [
    options.length > 0 && optionList(options, house, needsExplaining),
    ownRounds && [
      h("h4", {}, "Contracts"),
      h(
        "ol.contracts",
        { "aria-label": "Contracts" },
        rounds.map((round) =>
          h("li", {}, meldsInWords(round), h("small", {}, termsInWords(round, house.buys))),
        ),
      ),
    ],
    ownPoints && [
      h("h4", {}, "Points for cards left in a hand"),
      h(
        "ul.costs",
        { "aria-label": "Points" },
        pointsInWords(house.points).map(([ranks, cost]) =>
          h("li", {}, `${ranks}: `, h("b", {}, cost)),
        ),
      ),
    ],
  ].filter(Boolean);
}

/**
 * @param {Option[]} options
 * @param {Options} values
 * @param {(option: Option) => boolean} explained  Whether its description is shown too.
 */
export function optionList(options, values, explained) {
  const rows = options.map((option) => [
    h("dt", {}, option.label, explained(option) && h("small", {}, option.description)),
    h("dd", {}, written(option, values[option.name])),
  ]);
  return h("dl.pairs.options", {}, rows);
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

/**
 * A number speaks for itself, and its description is about filling in the form.
 * @param {Option} option
 */
function needsExplaining({ type, choice_labels: labels }) {
  return type === "boolean" || Boolean(labels);
}
