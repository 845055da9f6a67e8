/**
 * Playing on from just before a remark's move, against bots.
 * @import { Remark, View } from "../api/types.js"
 * @import { Setting } from "../table/setting.js"
 */

import { millisecondsUntil } from "../api/clock.js";
import { post } from "../api/http.js";
import { rooted } from "../api/root.js";
import { carryAdvice } from "../table/hints.js";
import { botRequest } from "../ui/bots.js";
import { requirePlayer } from "../ui/sign-up.js";

const TIME_TO_LOOK_MS = 20_000;

/**
 * @param {Setting} setting
 * @param {View} shown  The moment before the move.
 * @param {Remark} remark
 */
export async function tryIt({ path, rules, game }, shown, { seat, better }) {
  if (!(await requirePlayer())) return;
  const { id } = await post(`${path}/forks`, { at: shown.seq, seat });
  const fork = `/v1/games/${id}`;
  for (const rival of shown.seats.filter((each) => each.seat !== seat)) {
    const level = rival.players[0]?.level ?? "normal";
    await post(`${fork}/bots`, { ...botRequest(rules, level), seat: rival.seat });
  }
  /** @type {View} */
  const started = await post(`${fork}/start`);
  const { deadline, waiting_for: awaited } = started;
  // A race, a short clock or another seat's turn could end the moment before the page has opened.
  const hurried = deadline && millisecondsUntil(deadline.at) < TIME_TO_LOOK_MS;
  const waitsForYou = awaited.length === 1 && awaited[0] === seat;
  if (rules.real_time || hurried || !waitsForYou) await post(`${fork}/pause`);
  carryAdvice(id, { move: better, text: `Try this: ${game.coach.name(started, better)}.` });
  location.assign(rooted(`/games/${id}`));
}
