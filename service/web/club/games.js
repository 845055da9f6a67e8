/**
 * A club's open tables and its past games.
 * @import { GameRules, Summary } from "../api/types.js"
 */

import { get } from "../api/http.js";
import { rooted } from "../api/root.js";
import { gameRow } from "../home/lists.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { namesOf } from "../ui/seats.js";

const PAGE = 8;
const LIVE = ["lobby", "playing", "break"];
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

/** @typedef {{games: Summary[], next: string | null}} Page */

export class ClubGames {
  /** @type {Summary[]} */
  #open = [];
  /** @type {Page} */
  #past = { games: [], next: null };
  #latest = "";

  /**
   * @param {string} path  The club's.
   * @param {GameRules[]} offered
   * @param {() => void} redraw
   */
  constructor(path, offered, redraw) {
    this.path = path;
    this.offered = offered;
    this.redraw = redraw;
  }

  /** Resolves to whether a game has finished since the last time. */
  async refresh() {
    const [past, ...live] = await Promise.all([
      this.#read(`status=finished&limit=${PAGE}`),
      ...LIVE.map((status) => this.#read(`status=${status}`)),
    ]);
    // A table whose status changes between two of the requests is in both answers.
    this.#open = [...new Map(live.flatMap(({ games }) => games).map((g) => [g.id, g])).values()];
    const latest = past.games.map(({ id }) => id).join();
    if (latest === this.#latest) return false;
    [this.#latest, this.#past] = [latest, past];
    return true;
  }

  openTables() {
    const rows = this.#open.map((game) => gameRow(game, this.offered, false));
    return listOf("Open tables", rows, "No table is open. Members see yours here.");
  }

  pastGames() {
    const { games, next } = this.#past;
    const more = async () => {
      const page = await this.#read(`status=finished&limit=${PAGE}&cursor=${next}`);
      this.#past = { games: [...games, ...page.games], next: page.next };
      this.redraw();
    };
    const rows = games.map((game) => this.#pastRow(game));
    return [
      listOf("Finished games", rows, "None has been finished yet."),
      next && button("More", more),
    ];
  }

  /**
   * @param {string} query
   * @returns {Promise<Page>}
   */
  #read(query) {
    return get(`${this.path}/games?${query}`);
  }

  /** @param {Summary} game */
  #pastRow(game) {
    const others = game.seats.map(({ seat }) => seat).filter((n) => !game.winners.includes(n));
    const against = others.length ? ` against ${namesOf(game, others)}` : "";
    return h(
      "li",
      { key: game.id },
      h(
        "a",
        { href: rooted(`/games/${game.id}`) },
        h("strong", {}, this.offered.find((each) => each.game === game.game)?.title ?? game.game),
        h("span.tag", {}, DAY.format(new Date(game.created_at))),
        h("small", {}, `${namesOf(game, game.winners)} won${against}`),
      ),
      h("a.button", { href: rooted(`/games/${game.id}/replay`) }, "Replay"),
    );
  }
}

/**
 * @param {string} label
 * @param {import("../ui/dom.js").Child[]} rows
 * @param {string} empty
 */
function listOf(label, rows, empty) {
  if (!rows.length) return h("p.hint", {}, empty);
  return h("div.list", {}, h("ul", { "aria-label": label }, rows));
}
