/**
 * Taking and clearing seats.
 * @import { Live } from "./live.js"
 */

import { post, remove } from "../api/http.js";
import { randomText } from "../api/random.js";
import { shareable } from "../ui/controls.js";
import { fromFragment, invitingLinkTo, linkTo } from "../ui/fragment.js";
import { requirePlayer } from "../ui/sign-up.js";

/**
 * @param {Live} live
 * @param {number} [seat]  By default, the next free place.
 */
export async function sitDown(live, seat) {
  if (!(await requirePlayer())) return;
  // Randomness of our own goes into every shuffle, so the server alone cannot choose the deal.
  const entropy = randomText();
  try {
    await post(`${live.path}/seats`, { seat, entropy, invite: fromFragment("invite") });
  } finally {
    live.follow();
  }
}

/**
 * @param {Live} live
 * @param {number} seat
 * @param {string} player
 */
export function clearSeat(live, seat, player) {
  return live.accept(remove(`${live.path}/seats/${seat}?player=${encodeURIComponent(player)}`));
}

/** @param {Live} live */
export function inviteLink(live) {
  const { id, invite, board } = live.view;
  if (!invite) return watchLink(live);
  const seat = board ? "take over a bot’s seat and its cards, when the table allows" : "sit down";
  return shareable(
    "Invite link",
    invitingLinkTo(`/games/${id}`, { invite }),
    `Anyone with this link can ${seat}.`,
  );
}

/** @param {Live} live */
export function watchLink({ view }) {
  const gives = view.invite_needed
    ? "Anyone with this link can watch. They see no hand, and cannot sit down."
    : "Anyone with this link can watch and, until the game starts, sit down.";
  return shareable("Link for spectators", linkTo(`/games/${view.id}`, {}), gives);
}
