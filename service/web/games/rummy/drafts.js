/**
 * Melds in the making, and how cards are shared among them.
 * @import { Card } from "../../api/types.js"
 * @import { Rules } from "./rules.js"
 * @import { Need } from "./types.js"
 */

import { take, tooClose } from "./melds.js";

/**
 * @typedef {object} Draft
 * @property {Need["kind"]} kind
 * @property {string[]} places  What each place asks for: a rank in a set, a card in a run. They are
 *   empty strings if the hand has nothing to start it with.
 * @property {(Card | null)[]} cards  What the hand has for each place.
 * @property {Span} [span]  Of a run that is begun.
 *
 * @typedef {{suit: string, low: number, length: number}} Span  `low` is an index into the ladder.
 * @typedef {Omit<Draft, "cards">} Shape
 */

/**
 * The places that are still empty.
 * @param {Pick<Draft, "places" | "cards">} draft
 */
export function lacking({ places, cards }) {
  return places.filter((_, index) => !cards[index]);
}

/**
 * @param {Shape} shape
 * @param {Card[]} left  It loses the cards that are used.
 * @returns {Draft}
 */
export function draftOf({ kind, places, span }, left) {
  const cards = places.map((place) => {
    const card = kind === "run" ? place : left.find((each) => each[0] === place);
    return (card && take(left, card)) || null;
  });
  return { kind, places, span, cards };
}

/**
 * How many of its empty places no wild may fill. Below 0, it can spare as many natural cards.
 * @param {Draft} draft  It has no wilds yet.
 * @param {Rules} rules
 */
export function shortfall(draft, rules) {
  const room = draft.places[0] ? rules.mostWilds(draft.places.length) : 0;
  return lacking(draft).length - room;
}

/**
 * Puts the wilds in, after moving natural cards to the drafts that need them most.
 * @param {Draft[]} drafts  They are changed.
 * @param {Card[]} wilds  It loses those that are used.
 * @param {Rules} rules
 */
export function addWilds(drafts, wilds, rules) {
  for (const draft of drafts) {
    while (shortfall(draft, rules) > 0 && borrow(draft, drafts, rules));
  }
  for (const draft of drafts.toSorted((a, b) => lacking(a).length - lacking(b).length)) {
    let room = lacking(draft).length - Math.max(0, shortfall(draft, rules));
    draft.cards = draft.cards.map((card) => card ?? ((room-- > 0 && wilds.pop()) || null));
  }
}

/**
 * Takes a card from a draft that can spare it, or that can borrow one in its turn.
 * @param {Draft} draft
 * @param {Draft[]} drafts
 * @param {Rules} rules
 * @returns {boolean}
 */
function borrow(draft, drafts, rules) {
  const others = drafts.filter((each) => each !== draft);
  for (const [to, place] of draft.places.entries()) {
    if (!place || draft.cards[to]) continue;
    for (const lender of others) {
      const from = lender.cards.findIndex((card) => card?.startsWith(place));
      if (from < 0) continue;
      [draft.cards[to], lender.cards[from]] = [lender.cards[from], null];
      if (shortfall(lender, rules) <= 0 || borrow(lender, others, rules)) return true;
      [lender.cards[from], draft.cards[to]] = [draft.cards[to], null];
    }
  }
  return false;
}

/**
 * For an all-out round: adds a spare card to a set of its rank, or a wild to a meld that is ready.
 * @param {Draft[]} drafts  One is changed, unless the answer is false.
 * @param {Card} card
 * @param {Span[]} laid  Other runs of the same contract.
 * @param {Rules} rules
 */
export function absorb(drafts, card, laid, rules) {
  const wild = rules.isWild(card);
  return drafts.some((draft) => {
    const { kind, places, cards, span } = draft;
    const wilds = cards.filter((each) => each && rules.isWild(each)).length;
    const room = !lacking(draft).length && wilds < rules.mostWilds(cards.length + 1);
    if (wild ? !room : kind === "run" || places[0] !== card[0]) return false;
    if (!span) {
      return Object.assign(draft, { places: [...places, places[0]], cards: [...cards, card] });
    }
    const others = [...laid, ...drafts.flatMap((each) => (each !== draft && each.span) || [])];
    const longer = [span.low, span.low - 1]
      .map((low) => ({ ...span, low, length: span.length + 1 }))
      .filter(({ low, length }) => low >= 0 && low + length <= rules.ladder.length)
      .find((each) => !others.some((other) => tooClose(each, other, rules)));
    if (!longer) return false;
    const more = longer.low < span.low ? [card, ...cards] : [...cards, card];
    return Object.assign(draft, runShape(longer, rules), { cards: more });
  });
}

/**
 * @param {Span} span
 * @param {Rules} rules
 * @returns {Shape}
 */
export function runShape(span, { ladder }) {
  const ranks = ladder.slice(span.low, span.low + span.length);
  return { kind: "run", places: Array.from(ranks, (rank) => rank + span.suit), span };
}
