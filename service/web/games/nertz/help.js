/** @import { View } from "../../api/types.js" */

const PRINTED_WORK_PILES = 4;

/**
 * @param {View} view
 * @returns {[string, string][]}
 */
export function howToPlay({ options }) {
  const { work_piles, flip_count, nertz_penalty, call_bonus, target_score } = options;
  const piles = work_piles === PRINTED_WORK_PILES ? "" : `You have ${work_piles}. `;
  const space = options.sequence_to_space ? "any card, with all that lie on it" : "any single card";
  const jokers = options.jokers ? " A joker is wild here, and never goes to a foundation." : "";
  const partners = options.partners ? " Partners share a deck, and play it together." : "";
  const idle = options.stuck_seconds === null ? "" : " or nobody has made progress for a while,";
  const bonus = call_bonus ? ` Calling Nertz scores ${call_bonus} more.` : "";
  const target = target_score ? `Rounds are played until a total reaches ${target_score}. ` : "";
  return [
    [
      "The race",
      `Everyone plays at once, each with a deck of their own.${partners} Empty your Nertz pile and call Nertz to end the round.`,
    ],
    [
      "Playing a card",
      "Tap a card to send it to its best place, or drag it where you want it. You can play the top of your Nertz pile, of your waste and of your work piles.",
    ],
    [
      "Foundations",
      "The piles in the middle are shared. Any Ace opens one, and it goes up in that suit to the King. If two cards race for one place, the first to arrive lands.",
    ],
    [
      "Work piles",
      `${piles}They go down in rank and alternate in colour. A card moves to another work pile together with all that lie on it. An empty one takes ${space}.${jokers}`,
    ],
    [
      "The stock",
      `Tap it to flip ${flip_count === 1 ? "one card" : "three cards"} onto the waste. When it runs out, tap again to turn the waste over.`,
    ],
    [
      "Stuck",
      `Say so when flipping brings up nothing to play. When everyone has,${idle} every stock shifts by one card. If that cannot help, the round ends.`,
    ],
    [
      "Scoring",
      `Each of your cards on a foundation scores 1, and each card left in your Nertz pile costs ${nertz_penalty || "nothing"}.${bonus} ${target}The highest total wins.`,
    ],
  ];
}

/** @type {[string, string][]} */
export const KEYS = [
  ["Space or F", "Flip"],
  ["N", "Play the Nertz card"],
  ["W", "Play the waste card"],
  ["1, 2, 3…", "Play from that work pile"],
  ["Shift + N, W, 1, 2, 3…", "Pick the card up; again for more of a work pile"],
  ["then 1, 2, 3… or 0", "Put it on a work pile, or a foundation"],
  ["S", "Say stuck"],
  ["C", "Call Nertz"],
];
