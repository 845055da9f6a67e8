/**
 * House rules that come from outside the page: from a link, or from this browser's last table.
 * A link is `/#game=NAME&rules=JSON`, where the JSON is `options` as the API takes them.
 * @import { GameRules, Option, Options } from "../api/types.js"
 */

import { recall, remember } from "../api/storage.js";
import { shareable } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { fromFragment, invitingLinkTo } from "../ui/fragment.js";
import { ruleOptions } from "./house.js";

const LONGEST_JSON = 4000;

/**
 * @param {GameRules} rules
 * @param {Options} chosen
 */
export function rulesLink(rules, chosen) {
  return invitingLinkTo("/", { game: rules.game, rules: JSON.stringify(chosen) });
}

/**
 * @param {GameRules} rules
 * @param {Options} chosen
 */
export function offerRulesLink(rules, chosen) {
  const gives = "Anyone with this link can open a table of their own with these rules.";
  const content = areReadable(rules, chosen)
    ? shareable("Link to the rules", rulesLink(rules, chosen), gives)
    : h("p", {}, "One of the numbers is out of range. “Open the table” shows which.");
  dialog("Link to these rules", () => h("div.stack", {}, content));
}

/**
 * @param {GameRules[]} offered
 * @returns {{rules: GameRules, chosen: Options} | "broken" | null} null if the address has no rules
 */
export function linkedRules(offered) {
  const [game, text] = [fromFragment("game"), fromFragment("rules")];
  if (game === null && text === null) return null;
  const rules = offered.find((each) => each.game === game);
  if (!rules || !text || text.length > LONGEST_JSON) return "broken";
  try {
    const chosen = JSON.parse(text);
    return areReadable(rules, chosen) ? { rules, chosen } : "broken";
  } catch {
    return "broken";
  }
}

/**
 * @param {GameRules} rules
 * @returns {Options}
 */
export function lastRules(rules) {
  const chosen = recall(`rules.${rules.game}`);
  return areReadable(rules, chosen) ? chosen : {};
}

/**
 * @param {GameRules} rules
 * @param {Options} chosen
 */
export function rememberRules(rules, chosen) {
  remember(`rules.${rules.game}`, chosen);
}

/**
 * Whether the form can show them. Whether they make a game is for the server to say.
 * @param {GameRules} rules
 * @param {unknown} chosen
 */
function areReadable(rules, chosen) {
  const properties = Object.fromEntries([
    ...ruleOptions(rules).map((option) => [option.name, schemaOf(option)]),
    ...rules.structured_options.map(({ name, schema }) => [name, schema]),
  ]);
  return fits({ type: "object", properties }, chosen);
}

/** @param {Option} option */
function schemaOf({ type, choices, nullable, minimum, maximum }) {
  if (choices) return { enum: choices };
  const kind = type === "seconds" ? "number" : type;
  return { type: nullable ? [kind, "null"] : kind, minimum, maximum };
}

/**
 * As much of JSON Schema as `/v1/rules` uses. No object may have other properties than its own.
 * @param {Record<string, any>} schema
 * @param {any} value
 * @returns {boolean}
 */
function fits(schema, value) {
  if (schema.enum) return schema.enum.includes(value);
  const types = [schema.type].flat();
  if (value === null) return types.includes("null");
  if (Array.isArray(value)) {
    const sized = value.length >= (schema.minItems ?? 0) && value.length <= schema.maxItems;
    return types.includes("array") && sized && value.every((each) => fits(schema.items, each));
  }
  if (typeof value === "number") {
    const typed = types.includes("number") || (types.includes("integer") && value % 1 === 0);
    return typed && value >= schema.minimum && value <= schema.maximum;
  }
  if (!types.includes(typeof value)) return false;
  return Object.entries(value).every(
    ([name, each]) => Object.hasOwn(schema.properties, name) && fits(schema.properties[name], each),
  );
}
