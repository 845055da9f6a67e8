/** @type {[string, string][]} */
export const HOW_TO_PLAY = [
  [
    "The race",
    "Everyone plays at once, each with a deck of their own. Empty your Nertz pile and call Nertz to end the round.",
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
    "They go down in rank and alternate in colour. A card moves to another work pile together with all that lie on it. An empty one takes any single card.",
  ],
  [
    "The stock",
    "Tap it to flip three cards onto the waste. When it runs out, tap again to turn the waste over.",
  ],
  [
    "Stuck",
    "Say so when flipping brings up nothing to play. When everyone has, or nobody has made progress for a while, every stock shifts by one card. If that cannot help, the round ends.",
  ],
  [
    "Scoring",
    "Each of your cards on a foundation scores 1, and each card left in your Nertz pile costs 2. The highest total wins.",
  ],
];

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
