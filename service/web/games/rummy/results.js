/**
 * How a round ended, and what it cost each seat.
 * @import { Card, GameEvent } from "../../api/types.js"
 * @import { Sum } from "../game.js"
 * @import { RummyView } from "./types.js"
 */

import { JOKER, shortName } from "../../cards/names.js";
import { nameOf } from "../../ui/seats.js";
import { counted } from "../../ui/words.js";
import { rulesOf } from "./rules.js";

/** @type {Record<string, string>} */
const ENDINGS = {
  no_card_fits: "Everyone was down, and no card fitted any meld.",
  turns_used_up: "Every seat has had 50 turns.",
};
const KINDS = ["joker", "wild two", "Ace", "court card", "number card"];

/**
 * @param {RummyView} view
 * @param {GameEvent[]} log
 */
export function ending(view, log) {
  const { turn } = view.board;
  const who = turn === view.you ? "You" : nameOf(view, turn);
  if (view.round_result === "nothing_to_draw") return `${who} had nothing left to draw.`;
  if (view.round_result !== "went_out") {
    return ENDINGS[view.round_result ?? ""] ?? "The round was scored as it stood.";
  }
  const last = log.findLast(({ type }) => ["discarded", "laid_off", "went_down"].includes(type));
  if (last?.seat !== turn) return `${who} went out, with no cards left.`;
  if (last.type === "went_down") return `${who} went out by going down with every card.`;
  const how = last.type === "discarded" ? "discarding" : "laying off";
  return `${who} went out by ${how} ${shortName(last.card)}.`;
}

/**
 * @param {RummyView} view
 * @param {number} seat
 * @returns {Sum}
 */
export function sum(view, seat) {
  const { points, isWild } = rulesOf(view);
  const cards = (view.board.hands[seat].cards ?? []).toSorted((a, b) => points(b) - points(a));
  /** @type {Sum["parts"]} */
  const parts = [];
  for (const kind of KINDS) {
    const costs = cards.filter((card) => kindOf(card, isWild(card)) === kind).map(points);
    if (costs.length) parts.push([counted(costs.length, kind), costs.reduce((a, b) => a + b)]);
  }
  return { parts: parts.length ? parts : [["No cards left", 0]], cards };
}

/**
 * @param {Card} card
 * @param {boolean} wild
 */
function kindOf(card, wild) {
  if (wild) return card === JOKER ? "joker" : "wild two";
  if (card[0] === "A") return "Ace";
  return "JQK".includes(card[0]) ? "court card" : "number card";
}
