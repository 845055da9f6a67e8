/**
 * A game of bots in one click.
 * @import { GameRules } from "../api/types.js"
 * @import { Game } from "../games/game.js"
 */

import { post } from "../api/http.js";
import { me } from "../api/player.js";
import { randomText } from "../api/random.js";
import { rooted } from "../api/root.js";
import { isNewTo, learn, markKnown } from "../table/guide.js";
import { botRequest } from "../ui/bots.js";
import { button, primary } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { requirePlayer } from "../ui/sign-up.js";
import { fairOptions } from "./defaults.js";

/**
 * @param {GameRules} rules
 * @param {Game} game
 * @param {string} level
 */
export async function playBots(rules, game, level) {
  const player = await requirePlayer();
  if (!player) return;
  const play = () => start(rules, game, level, true, player.token);
  if (!isNewTo(rules)) return play();
  markKnown(rules);
  await dialog(`New to ${rules.title}?`, () => [
    h("p", {}, "A guided round shows you how to play, in about two minutes."),
    h(
      "div.actions",
      {},
      button("I know it", play),
      primary("Show me", () => learn(rules, game, null)),
    ),
  ]);
}

/**
 * @param {GameRules} rules
 * @param {Game} game
 */
export async function watchBots(rules, game) {
  // Every table has a host. A visitor who only wants to look is not asked for a name for that.
  const host = me() ?? (await post("/v1/players", { name: "Spectator" }));
  await start(rules, game, "normal", false, host.token);
}

/**
 * @param {GameRules} rules
 * @param {Game} game
 * @param {string} level
 * @param {boolean} sit
 * @param {string} token
 */
async function start(rules, { quickTable }, level, sit, token) {
  const { seats } = quickTable;
  const options = { ...fairOptions(sit), ...quickTable.options };
  const table = { game: rules.game, options, max_seats: seats, sit, entropy: randomText() };
  const { id } = await post("/v1/games", table, token);
  for (let seat = sit ? 1 : 0; seat < seats; seat++) {
    await post(`/v1/games/${id}/bots`, botRequest(rules, level), token);
  }
  await post(`/v1/games/${id}/start`, {}, token);
  location.assign(rooted(`/games/${id}`));
}
