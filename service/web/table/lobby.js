/**
 * A table before its game starts.
 * @import { Occupant, View } from "../api/types.js"
 * @import { Live } from "./live.js"
 * @import { Setting } from "./setting.js"
 */

import { post } from "../api/http.js";
import { me } from "../api/player.js";
import { rooted } from "../api/root.js";
import { needsBuys, runsOutOfCards, SEATS_TO_BUY } from "../rules/contracts.js";
import { differences, settled } from "../rules/house.js";
import { offerRulesLink, rulesLink } from "../rules/link.js";
import { nameOfRules, summaryOf } from "../rules/summary.js";
import { botRequest } from "../ui/bots.js";
import { button, primary, tool } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { fromFragment } from "../ui/fragment.js";
import { colourOf, isPerson, onlineMark } from "../ui/seats.js";
import { counted } from "../ui/words.js";
import { botAccountsOf } from "./bot-accounts.js";
import { guideOffer } from "./guide.js";
import { offerRemoval, warningsOf } from "./hosting.js";
import { clubLink, inviteButton, invitedRows, isInvited, ownClub } from "./invitations.js";
import { houseRulesOf, tableOptionsOf } from "./rules.js";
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
    const who = view.closed_by_operator ? "server’s operator" : "host";
    const why = view.closed
      ? `The ${who} closed this table`
      : "This table closed before it started";
    return h("div.panel.failure", {}, h("h2", {}, why), home);
  }
  const hosting = !live.key && view.host === me()?.id;
  const places = view.max_seats * (view.options.partners ? 2 : 1);
  const free = places - view.seats.flatMap((seat) => seat.players).length;
  const house = settled(rules, view.options);
  const toBuy = !view.prepared && needsBuys(house);
  const fewest = toBuy ? SEATS_TO_BUY : rules.min_seats;
  const missing = (view.prepared ? view.max_seats : fewest) - view.seats.length;
  const welcome =
    hosting ||
    !view.invite_needed ||
    fromFragment("invite") ||
    isInvited(live) ||
    ownClub(live) ||
    view.held_seats.some(({ player }) => player === me()?.id) ||
    view.former_hosts.includes(me()?.id ?? "");
  const maySit = !live.key && view.you === null && Boolean(welcome);
  const bots = rules.bots.map(({ level }) =>
    button(`+ ${level} bot`, () =>
      live.accept(post(`${live.path}/bots`, botRequest(rules, level))),
    ),
  );
  const held = view.held_seats.filter(({ seat }) => isFree(view, seat));
  const heldSeats = new Set(
    held.map(({ seat }) => seat).filter((n) => !view.seats.some(({ seat }) => seat === n)),
  );
  const chosen = differences(rules, view.options);
  const invitation = h(
    "section.stack",
    { key: "invitation" },
    h("h3", {}, view.invite ? "Link to sit down" : "Link to this table"),
    inviteLink(live),
  );
  const houseRules =
    Object.keys(chosen).length > 0 &&
    h(
      "section.stack",
      { key: "rules", "aria-label": "Rules of this table" },
      houseRulesOf(setting, view),
      button("Link to these rules", () => offerRulesLink(rules, chosen)),
    );
  return h(
    "div.panel.lobby",
    {},
    h(
      "header",
      {},
      clubLink(live),
      h("h2", {}, rules.title),
      h("p.rules-name", {}, nameOfRules(rules, view.options)),
      h("p.hint", {}, summaryOf(rules, view.options)),
    ),
    !live.key && !hosting && guideOffer(rules, setting.game, () => live.changed(null)),
    h(
      "ul.places",
      { "aria-label": "Seats" },
      view.seats.map(({ seat, players }) =>
        players.map((player) => place(live, seat, player, hosting, maySit)),
      ),
      held.map(({ player, name }) =>
        h("li.free", { key: player }, "Waiting for ", h("bdi", {}, name)),
      ),
      invitedRows(live, hosting),
      free > held.length && h("li.free", {}, counted(free - held.length, "free place")),
    ),
    toBuy &&
      missing > 0 &&
      h(
        "p.advice",
        {},
        "These rules need three seats: a round takes more cards than are dealt, and two players can hardly buy.",
        hosting && " Invite someone, or add a bot.",
      ),
    hosting && inviteButton(live),
    hosting && free > 0 && [h("div.actions.start", {}, bots), botAccountsOf(live)],
    hosting &&
      runsOutOfCards(house, view.seats.length) &&
      h(
        "p.advice",
        {},
        "With this many players, two decks can run out in the long rounds.",
        h(
          "a.button",
          { href: rulesLink(rules, { ...chosen, decks: 3 }) },
          "New table with three decks",
        ),
      ),
    // The host has just chosen the rules, and a guest has yet to read them.
    hosting ? [invitation, houseRules] : [houseRules, invitation],
    tableOptionsOf(setting, view),
    warningsOf(view),
    h(
      "div.actions",
      {},
      h("p.hint", {}, hint(hosting, missing - heldSeats.size, view.you === null && !welcome)),
      maySit && free > 0 && primary("Sit down", () => sitDown(live)),
      hosting &&
        primary("Start the game", () => start(setting, live, held), {
          disabled: missing > heldSeats.size,
        }),
    ),
  );
}

/**
 * @param {View} view
 * @param {number} number
 */
function isFree({ seats, options }, number) {
  const taken = seats.find(({ seat }) => seat === number)?.players.length ?? 0;
  return taken < (options.partners ? 2 : 1);
}

/**
 * @param {Setting} setting
 * @param {Live} live
 * @param {View["held_seats"]} held
 */
async function start({ rules }, live, held) {
  if (held.length) {
    const names = new Intl.ListFormat("en-GB").format(held.map(({ name }) => name));
    const text = "A bot keeps each seat, and “Join the rematch” still gives it to its player.";
    if (!(await ask(`Start without ${names}?`, h("p", {}, text), "Start now"))) return;
  }
  for (const { seat } of live.view.held_seats) {
    if (isFree(live.view, seat)) {
      await live.accept(post(`${live.path}/bots`, { ...botRequest(rules, "normal"), seat }));
    }
  }
  await live.accept(post(`${live.path}/start`));
}

/**
 * @param {Live} live
 * @param {number} seat
 * @param {Occupant} player
 */
async function leave(live, seat, { id }) {
  const { host, seats } = live.view;
  const others = seats.some(({ players }) =>
    players.some((each) => isPerson(each) && each.id !== id),
  );
  const text = others
    ? "The next player becomes host."
    : "Nobody else is here, so the table closes.";
  if (host !== id || (await ask("Leave your own table?", h("p", {}, text), "Leave"))) {
    await clearSeat(live, seat, id);
  }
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
  const kind = player.account === "bot" ? "bot account" : player.level;
  const tags = [team, own && "you", player.id === view.host && "host", kind];
  return h(
    "li",
    { key: player.id, vars: { seat: colourOf(seat) } },
    h("span.card.back"),
    h("bdi", {}, player.label),
    onlineMark(player),
    tags.map((tag) => tag && h("span.tag", {}, tag)),
    maySit && join && button(join, () => sitDown(live, seat)),
    (hosting || own) &&
      tool("close", own ? "Leave" : `Remove ${player.label}`, () =>
        own
          ? leave(live, seat, player)
          : player.bot
            ? clearSeat(live, seat, player.id)
            : offerRemoval(live, seat, player),
      ),
  );
}
