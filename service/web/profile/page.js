/**
 * `/players/{id}`: a player's record.
 * @import { Rules } from "../api/types.js"
 */

import { get } from "../api/http.js";
import { rooted } from "../api/root.js";
import { namePage } from "../notices/turns.js";
import { h, render } from "../ui/dom.js";
import { botAccountMark } from "../ui/seats.js";

/**
 * @typedef {{played: number, won: number, left: number}} GameRecord
 * @typedef {{name: string, account: string, record: Record<string, GameRecord>}} Profile
 */

/**
 * @param {HTMLElement} root
 * @param {string} id
 */
export async function open(root, id) {
  /** @type {[Rules, Profile | null]} */
  const [rules, profile] = await Promise.all([
    get("/v1/rules"),
    get(`/v1/players/${id}`).catch((error) =>
      error.status === 404 ? null : Promise.reject(error),
    ),
  ]);
  const name = profile?.name ?? "No such player";
  namePage(name);
  const canGoBack = history.length > 1;
  render(
    root,
    h(
      "div.profile-page.felt",
      {},
      h(
        "main.panel.stack",
        {},
        h("h1", {}, h("bdi", {}, name), " ", profile && botAccountMark(profile)),
        profile?.account === "bot" &&
          h(
            "p",
            {},
            "A bot account: a program that a player runs, and none of this server’s own bots.",
          ),
        profile?.record
          ? record(rules, profile)
          : h("p", {}, "There is nobody at this address. The account may have been erased."),
        h(
          "div.actions",
          {},
          canGoBack &&
            h("button.button", { type: "button", onclick: () => history.back() }, "Back"),
          h("a.button", { href: rooted("/") }, "All games"),
        ),
      ),
    ),
  );
}

/**
 * @param {Rules} rules
 * @param {Profile} profile
 */
function record(rules, profile) {
  const head = ["Game", "Played", "Won", "Share won", "Left"].map((text) =>
    h("th", { scope: "col" }, text),
  );
  const rows = rules.games.map(({ game, title }) => {
    const { played = 0, won = 0, left = 0 } = profile.record[game] ?? {};
    const share = played ? `${Math.round((100 * won) / played)}%` : "–";
    const cells = [played, won, share, left].map((figure) => h("td", {}, figure));
    return h("tr", {}, h("th", { scope: "row" }, title), cells);
  });
  return [
    h(
      "table.standings-table",
      { "aria-label": "Record" },
      h("thead", {}, h("tr", {}, head)),
      h("tbody", {}, rows),
    ),
    h(
      "p.hint",
      {},
      "A game counts once it is finished, for those who sat there at its start. ",
      "Games against bots count, and guided rounds do not.",
    ),
  ];
}
