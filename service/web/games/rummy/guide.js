/**
 * A first round. Each prompt is worked out from the view, so it is right for a learner who has
 * done something else too.
 * @import { Card } from "../../api/types.js"
 * @import { Guide, GuideStep } from "../game.js"
 * @import { RummyView } from "./types.js"
 */

import { shortName } from "../../cards/names.js";
import { nameOf } from "../../ui/seats.js";
import { distance, planOf } from "./plan.js";
import { rulesOf } from "./rules.js";

const BUYS = 2;
/** @param {string} cards */
const pile = (cards) => cards.split(" ");

/**
 * In the order drawn. The learner gets the third 7, and the first bot throws away its King. The
 * buy brings a Queen to lay off and an 8 to go out with. The rest is rich in second chances.
 */
const MAIN = pile(
  "7D 2S QD 8D 3D JK 5S KC 7C 6H KS 7S 9D KH 7H 2C JK 8H 9S KD 7D 6D JK 5C KC 7C 4S QC JD TC JK",
).reverse();

/** The bots are down, with hands too long to go out before a learner who takes a detour. */
const POSITION = {
  hands: [
    "7S 7H KS KH 4H 9C",
    "KD 2D 2C 3C 3S 5H 5D 6S 6D 8C 8H",
    "2H 2S 3S 3D 5D 5S 6C 6H 8S 9H 9S",
  ].map(pile),
  melds: ["QS QH QC", "4S 4D 4C", "JS JH JC", "TS TH TD"].map((cards, index) => ({
    owner: index < 2 ? 1 : 2,
    kind: "set",
    cards: pile(cards),
  })),
  main: MAIN,
  discards: ["3H"],
  // A bot's buy would change who draws what.
  buys_left: [BUYS, 0, 0],
};

/** @param {Card} card */
const inHand = (card) => `.hand [data-card="${card}"]:not(.chosen)`;

/**
 * What is best done now, and a selector for where. It points at a card until that is chosen, and
 * then at where it goes.
 * @param {RummyView} view
 * @returns {[text: string, points: string]}
 */
function advice(view) {
  const { offer, turn, hands } = view.board;
  /** @param {string} type */
  const legal = (type) => view.legal_moves.find((move) => move.type === type);
  const wanted = offer && helps(view, offer.card) && shortName(offer.card);
  if (legal("buy")) {
    return wanted
      ? [`You need that ${wanted}. Buy it out of turn: two more cards come with it.`, act("buy")]
      : ["You could buy this discard, but you do not need it. Tap Pass.", act("pass")];
  }
  if (legal("draw")) {
    return wanted
      ? [`You need that ${wanted}. Tap it to take it as your draw.`, '[data-place="discard"]']
      : ["Each turn begins with a draw. Tap the main pile.", '[data-place="main"]'];
  }
  if (legal("go_down")) return ["You hold both sets. Tap Go down to lay them.", act("go_down")];
  const fitting = legal("lay_off")?.card;
  if (fitting) {
    const text = `Now add to anyone’s melds. Tap your ${shortName(fitting)}, then a + on the table.`;
    return [text, `.opening, ${inHand(fitting)}`];
  }
  if (legal("discard")) {
    const card = spare(view);
    const why =
      hands[0].count === 1 ? "An empty hand wins the round." : "A discard ends your turn.";
    const points = `${act("discard")}[data-card="${card}"], ${inHand(card)}`;
    return [`${why} Tap your ${shortName(card)}, then Discard.`, points];
  }
  if (offer?.asked.includes(0)) {
    return [`${nameOf(view, turn)} is on turn, and has first say.`, '[data-place="discard"]'];
  }
  return ["The others play. Watch what they discard.", '[data-place="discard"]'];
}

/** @param {string} type */
function act(type) {
  return `[data-act="${type}"]`;
}

/**
 * @param {RummyView} view
 * @param {Card[]} more
 */
function planWith(view, ...more) {
  return planOf([...(view.board.hands[0].cards ?? []), ...more], [], rulesOf(view));
}

/**
 * @param {RummyView} view
 * @param {Card} card
 */
function helps(view, card) {
  return !isDown(view) && distance(planWith(view, card)) < distance(planWith(view));
}

/**
 * The dearest card that the contract does not need.
 * @param {RummyView} view
 */
function spare(view) {
  const { points, isWild } = rulesOf(view);
  const used = isDown(view) ? [] : planWith(view).drafts.flatMap((draft) => draft.cards);
  /** @param {Card} card */
  const cost = (card) => (used.includes(card) || isWild(card) ? 0 : points(card));
  return (view.board.hands[0].cards ?? []).toSorted((a, b) => cost(b) - cost(a))[0];
}

/** @param {RummyView} view */
function isDown(view) {
  return view.board.hands[0].down;
}

/**
 * @param {(view: RummyView) => boolean} done
 * @returns {GuideStep}
 */
function until(done) {
  return {
    text: (view) => advice(view)[0],
    points: (view) => advice(view)[1],
    done: (view) => view.round_result !== null || done(view),
  };
}

/** @type {Guide} */
export const guide = {
  options: { rounds: 1, turn_seconds: null, buy_seconds: 3600 },
  position: POSITION,
  bots: [1, 2].map(() => ({ level: "normal", delay_ms: 1200 })),
  steps: [
    {
      text: "First collect the contract: two sets, each three of a rank. You lack a 7 and a King.",
      points: ".tray",
    },
    until(
      ({ board }) => board.turn > 0 || board.phase === "play" || board.main_count < MAIN.length,
    ),
    until(({ board }) => board.turn > 0 || board.main_count < MAIN.length - 1),
    until((view) => view.board.hands[0].buys_left !== BUYS || isDown(view)),
    until(isDown),
    until((view) => isDown(view) && view.board.hands[0].count <= 1),
    until(() => false),
  ],
};
