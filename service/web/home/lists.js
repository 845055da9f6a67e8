/**
 * My games, and the public ones.
 * @import { GameRules, Summary } from "../api/types.js"
 */

import { get } from "../api/http.js";
import { me } from "../api/player.js";
import { rooted } from "../api/root.js";
import { hasEnded } from "../api/stream.js";
import { alertSwitch } from "../notices/alerts.js";
import { onTurns, waitingGames, waitsForMe } from "../notices/turns.js";
import { presetOf } from "../rules/house.js";
import { button } from "../ui/controls.js";
import { h, region, render } from "../ui/dom.js";
import { namesOf } from "../ui/seats.js";

const PAGE = 8;

/**
 * @param {HTMLElement} root
 * @param {GameRules[]} offered
 */
export async function showLists(root, offered) {
  const [mine, listed] = [region("list"), region("list")];
  render(root, mine, listed);
  const alerts = alertSwitch();
  let ownShown = PAGE;

  /**
   * @param {HTMLElement} place
   * @param {string} title
   * @param {string} empty
   * @param {string | null} path
   * @param {Summary[]} [earlier]
   * @param {string} [cursor]
   */
  async function list(place, title, empty, path, earlier = [], cursor = "") {
    const own = place === mine;
    const limit = own && !cursor ? ownShown : PAGE;
    const query = `limit=${limit}${own ? "&left=true" : ""}${cursor && `&cursor=${cursor}`}`;
    const page = path ? await get(`${path}?${query}`) : { games: [], next: null };
    const games = [...earlier, ...page.games];
    if (own) ownShown = Math.max(PAGE, games.length);
    // A game that waits comes first, however old it is.
    const rows = own ? [...waitingGames(), ...games.filter(({ id }) => !waitsForMe(id))] : games;
    render(
      place,
      h("h2", {}, title),
      games.length
        ? h(
            "ul",
            { "aria-label": title },
            rows.map((game) => gameRow(game, offered, own)),
          )
        : h("p.hint", {}, empty),
      page.next && button("More", () => list(place, title, empty, path, games, page.next)),
      own && games.some((game) => !hasEnded(game)) && alerts,
    );
  }

  const listMine = () =>
    list(mine, "My games", "Your tables will be here.", me() && "/v1/players/me/games");
  onTurns(() => me() && listMine().catch(() => null));
  await Promise.all([
    listMine(),
    list(
      listed,
      "Public games",
      "None yet. A table that is made as listed shows here.",
      "/v1/games",
    ),
  ]);
}

/**
 * @param {Summary} game
 * @param {GameRules[]} offered
 * @param {boolean} own
 */
export function gameRow(game, offered, own) {
  const rules = offered.find((each) => each.game === game.game);
  if (!rules) return null;
  const seats = game.seats.map(({ seat }) => seat);
  const yours = waitsForMe(game.id);
  const preset = presetOf(rules, game.options);
  const link = h(
    "a",
    { href: rooted(`/games/${game.id}`) },
    h("strong", {}, rules.title),
    preset && preset.name !== "printed" && h("span.preset", {}, preset.label),
    h("span.tag", { class: yours && "lit" }, yours ? "Your turn" : stateOf(game)),
    h("small", {}, own && hasLeft(game) && "You left. ", namesOf(game, seats) || "Nobody yet"),
  );
  const replay = h("a.button", { href: rooted(`/games/${game.id}/replay`) }, "Replay");
  return h(
    "li",
    { key: game.id },
    link,
    (hasEnded(game) || (own && hasLeft(game))) && game.round > 0 && replay,
  );
}

/** @param {Summary} game  One of this player's. */
function hasLeft({ host, seats }) {
  const ids = [host, ...seats.flatMap((seat) => seat.players.map((player) => player.id))];
  return !ids.includes(me()?.id ?? "");
}

/** @param {Summary} game */
function stateOf({ status, round, seats, max_seats: most }) {
  if (status === "lobby") return `${seats.length} of ${most} seated`;
  return hasEnded({ status }) ? status : `round ${round}`;
}
