/**
 * The bots that this app asks for.
 * @import { GameRules } from "../api/types.js"
 */

/** @type {Record<string, number>} Slower than the API's own, which a newcomer cannot beat. */
const RACING_MS = { easy: 3500, normal: 2400, expert: 1500 };

/**
 * The body of a request that seats a bot.
 * @param {GameRules} rules
 * @param {string} level
 */
export function botRequest(rules, level) {
  return { level, delay_ms: rules.real_time ? RACING_MS[level] : null };
}
