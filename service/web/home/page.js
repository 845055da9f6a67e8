/**
 * `/`: start a game, or find one.
 * @import { GameRules, Rules } from "../api/types.js"
 * @import { Game } from "../games/game.js"
 */

import { welcome } from "../account/welcome.js";
import { get } from "../api/http.js";
import { rooted } from "../api/root.js";
import { recall, remember } from "../api/storage.js";
import { card } from "../cards/card.js";
import { showClubs } from "../club/list.js";
import { hasBoard, loadGame } from "../games/registry.js";
import { learn } from "../table/guide.js";
import { button, primary, select } from "../ui/controls.js";
import { h, region, render } from "../ui/dom.js";
import { fromFragment, setFragment } from "../ui/fragment.js";
import { capitalised } from "../ui/words.js";
import { openLinkedForm, openTableForm } from "./form.js";
import { showLists } from "./lists.js";
import { playBots, watchBots } from "./quick.js";

/** @param {HTMLElement} root */
export async function open(root) {
  const welcoming = welcome();
  /** @type {Rules} */
  const rules = await get("/v1/rules");
  const offered = rules.games.filter((each) => hasBoard(each.game));
  const games = await Promise.all(offered.map((each) => loadGame(each.game)));
  const [clubs, lists] = [region("list club-list"), region("lists")];
  const account = await welcoming;
  render(
    root,
    h(
      "div.home.felt",
      {},
      h(
        "header",
        {},
        h("h1", {}, "cardtable"),
        h("p", {}, "Pull up a chair. Play with friends or bots, and replay every hand."),
        account,
      ),
      h(
        "main",
        {},
        h(
          "div.offers",
          {},
          offered.map((each, index) => offer(rules, each, games[index])),
        ),
        clubs,
        lists,
      ),
      h(
        "footer",
        {},
        "Build your own frontend or bot with ",
        h("a", { href: rooted("/docs") }, "the API"),
      ),
    ),
  );
  const wanted = offered.findIndex((each) => each.game === fromFragment("learn"));
  openLinkedForm(offered, rules.table_options);
  setFragment({});
  await Promise.all([
    showClubs(clubs),
    showLists(lists, offered),
    wanted >= 0 && learn(offered[wanted], games[wanted], null),
  ]);
}

/**
 * @param {Rules} all
 * @param {GameRules} rules
 * @param {Game} game
 */
function offer(all, rules, game) {
  const setting = `level.${rules.game}`;
  const level = () => recall(setting) ?? rules.bots[0].level;
  const levels = select(
    "Level of the bots",
    rules.bots.map((bot) => [bot.level, capitalised(bot.level)]),
    level(),
    (chosen) => remember(setting, chosen),
  );
  const middle = (game.emblem.length - 1) / 2;
  const emblem = game.emblem.map((code, n) => card(code, "full", { vars: { turn: n - middle } }));
  return h(
    "section.offer",
    { "aria-label": rules.title },
    h("div.emblem", { "aria-hidden": true }, emblem),
    h("h2", {}, rules.title),
    h("p", {}, rules.summary, h("small", {}, `${rules.min_seats} to ${rules.max_seats} seats`)),
    h(
      "div.ways",
      {},
      h(
        "div.against",
        {},
        primary("Play against bots", () => playBots(rules, game, level())),
        levels,
      ),
      button("Watch bots play", () => watchBots(rules, game)),
      button("Make a table", () => openTableForm(rules, all.table_options)),
    ),
    button("Learn it in a guided round", () => learn(rules, game, null), { class: "quiet" }),
  );
}
