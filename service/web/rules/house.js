/**
 * A table's house rules, in two forms. *Settled* has every value, as the server resolves it.
 * The *differences* have the preset's name and what departs from it: all that is sent, remembered
 * or put in a link, since any default that was sent would override the preset.
 * @import { GameRules, Options, Round } from "../api/types.js"
 */

import { inShort, sameRounds } from "./contracts.js";
import { printedPoints } from "./points.js";

const JOKERS_A_DECK = 2;

/**
 * @param {GameRules} rules
 * @param {string} name
 */
export function structured(rules, name) {
  return rules.structured_options.find((option) => option.name === name);
}

/** @param {GameRules} rules */
export function presetsOf(rules) {
  return structured(rules, "preset")?.presets ?? [];
}

/**
 * @param {GameRules} rules
 * @param {Options} given
 */
export function presetOf(rules, given) {
  return presetsOf(rules).find(({ name }) => name === (given.preset ?? "printed"));
}

/**
 * The single options that are rules. The clocks of a game of turns belong to a table's pace.
 * @param {GameRules} rules
 */
export function ruleOptions(rules) {
  return rules.options.filter(({ type }) => rules.real_time || type !== "seconds");
}

/**
 * What each rule would be if it alone were left out of `given`.
 * @param {GameRules} rules
 * @param {Options} given
 * @returns {Options}
 */
export function usual(rules, given) {
  const options = [...ruleOptions(rules), ...rules.structured_options];
  const defaults = Object.fromEntries(options.map((each) => [each.name, each.default]));
  const values = { ...defaults, ...presetOf(rules, given)?.options };
  if (values.contracts) values.rounds = (given.contracts ?? values.contracts).length;
  if (values.points) {
    const printed = printedPoints(given.number_cards ?? values.number_cards);
    values.points = { ...printed, ...values.points };
  }
  return values;
}

/**
 * @param {GameRules} rules
 * @param {Options} given  A view's options, or any part of them. A null that the option does not
 *   allow is a field left empty, and counts as left out.
 * @returns {Options}
 */
export function settled(rules, given) {
  const values = usual(rules, given);
  const nullable = rules.options.filter((each) => each.nullable).map(({ name }) => name);
  for (const [name, fallback] of Object.entries(values)) {
    if (name === "points") {
      for (const rank in fallback) fallback[rank] = given.points?.[rank] ?? fallback[rank];
    } else if (given[name] === null && nullable.includes(name)) values[name] = null;
    else values[name] = given[name] ?? fallback;
  }
  // A view counts the jokers even where nobody chose their number.
  if (values.jokers === JOKERS_A_DECK * values.decks) values.jokers = null;
  return values;
}

/**
 * @param {GameRules} rules
 * @param {Options} given
 * @returns {Options}
 */
export function differences(rules, given) {
  const before = usual(rules, given);
  const { contracts, points, ...singles } = settled(rules, given);
  const found = changed(singles, before);
  if (contracts && !sameRounds(contracts, before.contracts, singles.buys)) {
    found.contracts = contracts.map((/** @type {Round} */ round) => inShort(round, singles.buys));
  }
  const ranks = changed(points ?? {}, before.points);
  if (Object.keys(ranks).length) found.points = ranks;
  return found;
}

/**
 * @param {Options} now
 * @param {Options} before
 * @returns {Options}
 */
export function changed(now, before) {
  return Object.fromEntries(Object.entries(now).filter(([name, value]) => value !== before[name]));
}
