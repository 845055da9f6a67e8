/**
 * A table that is being made: all that its form shows, and the request that comes of it.
 * @import { GameRules, Option, Options, OptionValue } from "../api/types.js"
 */

import { changed, differences, presetsOf, ruleOptions, settled } from "../rules/house.js";
import { fairOptions } from "./defaults.js";

export class Draft {
  /** @type {{field: string, message: string} | null} The server's refusal, until the next change. */
  fault = null;
  /** @type {number | null} The one round whose contract is unfolded. */
  openRound = null;
  /** @type {Map<string, Options>} So that a look at another preset loses no work. */
  #editsByPreset = new Map();
  /** Set by the form that shows it. */
  redraw = () => {};

  /**
   * @param {GameRules} rules
   * @param {Option[]} tableOptions
   * @param {Options} chosen  The house rules to start from.
   */
  constructor(rules, tableOptions, chosen) {
    this.rules = rules;
    /** The house rules as they were typed. Null may be a field that was left empty. */
    this.edits = chosen;
    const house = ruleOptions(rules);
    /** The options that are no house rules. */
    this.others = [...rules.options.filter((each) => !house.includes(each)), ...tableOptions];
    this.defaults = Object.fromEntries(this.others.map((each) => [each.name, each.default]));
    /** @type {Record<string, OptionValue>} */
    this.table = { ...this.defaults, ...fairOptions(true), max_seats: null, sit: true };
  }

  get house() {
    return settled(this.rules, this.edits);
  }

  get chosen() {
    return differences(this.rules, this.edits);
  }

  /** @returns {Options} Of the options that are no house rules. */
  get otherValues() {
    const values = this.others.map(({ name, nullable, default: usual }) => [
      name,
      this.table[name] ?? (nullable ? null : usual),
    ]);
    return Object.fromEntries(values);
  }

  /** The body of `POST /v1/games`. */
  get request() {
    const { max_seats, sit } = this.table;
    const options = { ...this.chosen, ...changed(this.otherValues, this.defaults) };
    return { game: this.rules.game, options, max_seats, sit };
  }

  /** @param {Options} values */
  setRules(values) {
    this.#replaceRules({ ...this.edits, ...values });
  }

  /** @param {Record<string, OptionValue>} values */
  setTable(values) {
    Object.assign(this.table, values);
    if ("sit" in values) {
      this.table.broadcast_hands = fairOptions(Boolean(values.sit)).broadcast_hands;
    }
    this.fault = null;
    this.redraw();
  }

  /**
   * Takes a preset as it is. What no preset has a say in, such as the decks, stays.
   * @param {string} preset
   */
  pick(preset) {
    const theirs = presetsOf(this.rules).flatMap(({ options }) => Object.keys(options));
    /** @param {boolean} ofPreset */
    const edits = (ofPreset) =>
      Object.fromEntries(
        Object.entries(this.edits).filter(
          ([name]) => (theirs.includes(name) || name === "rounds") === ofPreset,
        ),
      );
    this.#editsByPreset.set(this.house.preset, edits(true));
    this.openRound = null;
    this.#replaceRules({ ...this.#editsByPreset.get(preset), ...edits(false), preset });
  }

  /** @param {string} [preset]  Without it, the printed game. */
  reset(preset) {
    this.#editsByPreset.delete(preset ?? "printed");
    this.openRound = null;
    this.#replaceRules(preset ? { preset } : {});
  }

  /** @param {Options} edits */
  #replaceRules(edits) {
    this.edits = edits;
    this.fault = null;
    this.redraw();
  }
}
