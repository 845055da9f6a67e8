/**
 * The guided first round. Every card in the learner's stock fits a foundation, and the rival can
 * neither take those places nor empty its own Nertz pile. So the round can be won whatever the
 * learner does, and each prompt is worked out from where the cards lie now.
 * @import { Guide, GuideStep } from "../game.js"
 * @import { NertzView } from "./types.js"
 */

import { shortName } from "../../cards/names.js";
import { workPile } from "./choosing.js";

/** @typedef {[text: string, ...points: string[]]} Prompt  First comes what to press. */

/** In the order in which they come up. */
const NERTZ_PILE = ["AS", "8H", "2C", "3H", "QD"];

/** @param {string} place */
const own = (place) => `.own [data-place="${place}"] .pile`;
/** @param {string} card */
const ownCard = (card) => `.own [data-card="${card}"]`;

/** @type {Guide} */
export const guide = {
  options: { countdown_seconds: 0, stuck_seconds: null },
  position: {
    layouts: [
      {
        nertz: NERTZ_PILE.toReversed(),
        work: [["9C"], ["KH"], ["TD"], ["6S"]],
        stock: ["5D", "2S", "AC", "AH", "AD"],
      },
      {
        nertz: ["9H", "5C", "QS", "8C", "JS", "AS"],
        work: [["KD"], ["7C"], ["KH"], ["7S"]],
        stock: ["TH", "9D", "4H", "6D", "4S", "3S"],
      },
    ],
    foundations: [
      { suit: "H", owners: [1, 1] },
      { suit: "D", owners: [1, 1, 1, 1] },
    ],
  },
  bots: [{ level: "easy", delay_ms: 5000 }],
  steps: [
    {
      text: "Nertz is a race, with no turns. Be the first to empty this pile, your Nertz pile.",
      points: own("nertz"),
    },
    playing("AS", () => [
      "Tap your Ace. Every Ace starts a foundation in the middle.",
      ownCard("AS"),
    ]),
    playing("8H", () => [
      "Work piles go down, red on black and black on red. Drag 8♥ onto 9♣.",
      ownCard("8H"),
      ownCard("9C"),
    ]),
    playing("2C", twoOfClubs),
    playing("3H", (view) => [
      "Foundations are shared. Tap 3♥ to play it on your rival’s 2♥.",
      ownCard("3H"),
      `[data-place="${plays(view).find((move) => move.card === "3H")?.to}"]`,
    ]),
    {
      text: "If you ever have no move, say so here. When everyone has, the stocks shift by a card.",
      points: ".own .seat-calls",
    },
    playing("QD", queen),
    {
      text: "Call Nertz! Each card on a foundation scores 1, and each left in a Nertz pile costs 2.",
      points: ".own .seat-calls .primary",
      done: (view) => view.status !== "playing",
    },
  ],
};

/**
 * A step that lasts until this card has left the Nertz pile, by whatever way.
 * @param {string} card
 * @param {(view: NertzView) => Prompt} prompt
 * @returns {GuideStep}
 */
function playing(card, prompt) {
  const under = NERTZ_PILE.length - 1 - NERTZ_PILE.indexOf(card);
  return {
    text: (view) => prompt(view)[0],
    points: (view) => prompt(view).slice(1).join(", "),
    done: (view) => view.board.layouts[0].nertz_count <= under,
  };
}

/** @param {NertzView} view */
function plays(view) {
  return view.legal_moves.filter((move) => move.type === "play");
}

/** @param {NertzView} view */
function toFoundations(view) {
  return plays(view).filter((move) => move.to.startsWith("foundation"));
}

/**
 * @param {NertzView} view
 * @returns {Prompt}
 */
function twoOfClubs(view) {
  const ready = toFoundations(view).map((move) => move.card);
  if (ready.includes("2C")) return ["Foundations go up in one suit. Tap 2♣.", ownCard("2C")];
  if (ready.includes("AC")) return ["There is A♣. Tap it to start a foundation.", ownCard("AC")];
  return digging(view, "2♣ needs A♣ first.");
}

/**
 * @param {NertzView} view
 * @returns {Prompt}
 */
function queen(view) {
  const layout = view.board.layouts[0];
  const space = plays(view).find((move) => move.card === "QD");
  if (space) {
    return ["An empty work pile takes any card. Tap Q♦.", ownCard("QD"), own(space.to)];
  }
  const whole = plays(view).find(
    ({ card, from, to }) => to.startsWith("work") && workPile(layout, from)?.[0] === card,
  );
  if (whole) {
    const onto = workPile(layout, whole.to).at(-1) ?? "";
    const along = workPile(layout, whole.from).length > 1 ? " The cards on it come along." : "";
    const text = `Q♦ needs a space. Drag ${shortName(whole.card)} onto ${shortName(onto)}.${along}`;
    return [text, ownCard(whole.card), ownCard(onto)];
  }
  return digging(view, "Q♦ needs an empty work pile.");
}

/**
 * Clears whatever can go to a foundation, and flips when nothing can.
 * @param {NertzView} view
 * @param {string} goal
 * @returns {Prompt}
 */
function digging(view, goal) {
  const card = toFoundations(view).at(0)?.card;
  if (card) return [`${goal} Tap ${shortName(card)} to clear the way.`, ownCard(card)];
  const turning = !view.board.layouts[0].stock_count;
  return [
    `${goal} Tap the stock to ${turning ? "turn the waste over" : "flip three cards"}.`,
    own("stock"),
  ];
}
