/**
 * A table before its game starts.
 * @import { Occupant } from "../api/types.js"
 * @import { Live } from "./live.js"
 * @import { Setting } from "./setting.js"
 */

import { post } from "../api/http.js";
import { me } from "../api/player.js";
import { rooted } from "../api/root.js";
import { button, primary, tool } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { fromFragment } from "../ui/fragment.js";
import { colourOf } from "../ui/seats.js";
import { counted } from "../ui/words.js";
import { offerRemoval, warningsOf } from "./hosting.js";
import { optionList } from "./rules.js";
import { clearSeat, inviteLink, sitDown } from "./seating.js";

/**
 * @param {Setting} setting
 * @param {Live} live
 */
export function lobbyOf(setting, live) {
  const { view } = live;
  const { rules } = setting;
  if (view.status !== "lobby") {
    const home = h("a.button.primary", { href: rooted("/") }, "All games");
    const why = view.closed ? "The host closed this table" : "This table closed before it started";
    return h("div.panel.failure", {}, h("h2", {}, why), home);
  }
  const hosting = !live.key && view.host === me()?.id;
  const places = view.max_seats * (view.options.partners ? 2 : 1);
  const free = places - view.seats.flatMap((seat) => seat.players).length;
  const missing = (view.prepared ? view.max_seats : rules.min_seats) - view.seats.length;
  const welcome =
    hosting ||
    !view.invite_needed ||
    fromFragment("invite") ||
    view.former_hosts.includes(me()?.id ?? "");
  const maySit = !live.key && view.you === null && Boolean(welcome);
  const bots = rules.bots.map(({ level }) =>
    button(`+ ${level} bot`, () => live.accept(post(`${live.path}/bots`, { level }))),
  );
  const start = () => live.accept(post(`${live.path}/start`));
  return h(
    "div.panel.lobby",
    {},
    h("header", {}, h("h2", {}, rules.title), h("p.hint", {}, rules.summary)),
    h(
      "ul.places",
      { "aria-label": "Seats" },
      view.seats.map(({ seat, players }) =>
        players.map((player) => place(live, seat, player, hosting, maySit)),
      ),
      free > 0 && h("li.free", {}, counted(free, "free place")),
    ),
    hosting && free > 0 && h("div.actions.start", {}, bots),
    h("section.stack", {}, h("h3", {}, "Invite others"), inviteLink(live)),
    optionList(setting, view, "changed"),
    warningsOf(view),
    h(
      "div.actions",
      {},
      h("p.hint", {}, hint(hosting, missing, view.you === null && !welcome)),
      maySit && free > 0 && primary("Sit down", () => sitDown(live)),
      hosting && primary("Start the game", start, { disabled: missing > 0 }),
    ),
  );
}

/**
 * @param {boolean} hosting
 * @param {number} missing
 * @param {boolean} shutOut
 */
function hint(hosting, missing, shutOut) {
  if (shutOut) return "A seat here takes an invite link. You can stay and watch.";
  if (missing > 0) return `It takes ${counted(missing, "more seat")} to start.`;
  return hosting ? "" : "The host starts the game.";
}

/**
 * @param {Live} live
 * @param {number} seat
 * @param {Occupant} player
 * @param {boolean} hosting
 * @param {boolean} maySit
 */
function place(live, seat, player, hosting, maySit) {
  const { view } = live;
  const own = !live.key && player.id === me()?.id;
  const alone = view.seats.find((each) => each.seat === seat)?.players.length === 1;
  const join = view.options.partners && alone ? "Be partner" : player.bot && "Take this seat";
  const team = view.options.partners && `team ${seat + 1}`;
  const tags = [team, own && "you", player.id === view.host && "host", player.level];
  return h(
    "li",
    { key: player.id, vars: { seat: colourOf(seat) } },
    h("span.card.back"),
    h("bdi", {}, player.label),
    tags.map((tag) => tag && h("span.tag", {}, tag)),
    maySit && join && button(join, () => sitDown(live, seat)),
    (hosting || own) &&
      tool("close", own ? "Leave" : `Remove ${player.label}`, () =>
        own || player.bot ? clearSeat(live, seat, player.id) : offerRemoval(live, seat, player),
      ),
  );
}
