/**
 * What stays the same for as long as a game's page is open.
 * @import { GameRules, Option, View } from "../api/types.js"
 * @import { Game } from "../games/game.js"
 */

import { get } from "../api/http.js";
import { loadGame } from "../games/registry.js";

/** @typedef {{path: string, game: Game, rules: GameRules, tableOptions: Option[]}} Setting */

/**
 * @param {string} id
 * @returns {Promise<[Setting, View]>}
 */
export async function loadSetting(id) {
  const path = `/v1/games/${id}`;
  const [view, all] = await Promise.all([get(path), get("/v1/rules")]);
  const rules = all.games.find((/** @type {GameRules} */ each) => each.game === view.game);
  return [{ path, game: await loadGame(view.game), rules, tableOptions: all.table_options }, view];
}
