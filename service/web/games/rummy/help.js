/** @type {[string, string][]} */
export const HOW_TO_PLAY = [
  [
    "The goal",
    "Each round has a contract. Lay it down, then get rid of your other cards. The lowest total after the last round wins.",
  ],
  [
    "Sets and runs",
    "A set is three or more cards of one rank. A run is four or more of one suit in order, with the Ace high or low. Jokers are wild.",
  ],
  [
    "Your turn",
    "Draw from the main pile or take the discard, play if you can, and discard one card. Tap cards to choose them, or drag them to arrange your hand, lay off and discard.",
  ],
  [
    "Going down",
    "You need the whole contract at once. The row above your hand shows how near you are. Go down with what it shows, or choose the cards of a meld and set them aside yourself.",
  ],
  [
    "Laying off",
    "Once you are down, add cards to anyone’s melds. Choose a card, and tap a + where it fits, or press Lay off.",
  ],
  [
    "Buying",
    "Out of turn you may buy the discard, and take two more cards with it. Seats before you can allow it or claim the card themselves. Auto-pass declines every offer for you, except one that an undo brings back.",
  ],
  [
    "The contracts",
    "1: two sets. 2: a set and a run. 3: two runs. 4: three sets. 5: two sets and a run. 6: a set and two runs. 7: three runs.",
  ],
  [
    "Scoring",
    "Cards left in your hand count against you: jokers 50, Aces 20, court cards 10, and the others their number.",
  ],
];

/** @type {[string, string][]} */
export const KEYS = [
  ["M, T", "Draw from the main pile; take the discard"],
  ["B, P", "Buy; pass or allow"],
  ["← →", "Go through your hand; with Shift, move the card"],
  ["Space", "Choose the card"],
  ["L, D", "Lay it off; discard it"],
  ["A, G", "Set the chosen cards aside as a meld; go down"],
  ["R, S", "Sort by rank; by suit"],
];
