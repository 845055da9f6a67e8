/**
 * The nearest that a hand comes to the contract, and so what it still lacks.
 * @import { Card } from "../../api/types.js"
 * @import { Rules } from "./rules.js"
 * @import { Need } from "./types.js"
 */

import { spansOf, take } from "./melds.js";

/**
 * @typedef {object} Draft  A meld in the making.
 * @property {Need["kind"]} kind
 * @property {string[]} places  What each place asks for: a rank in a set, a card in a run. They are
 *   empty strings if the hand has nothing to start it with.
 * @property {(Card | null)[]} cards  What the hand has for each place.
 */

/** The board is drawn at every move of every seat, and the hand seldom changes. */
let last = { key: "", plan: /** @type {Draft[]} */ ([]) };

/**
 * @param {Card[]} cards
 * @param {Need[]} needs
 * @param {Rules} rules
 * @returns {Draft[]} One for each need, sets first.
 */
export function planOf(cards, needs, rules) {
  const key = JSON.stringify([cards.toSorted(), needs]);
  if (key === last.key) return last.plan;
  const naturals = cards.filter((card) => !rules.isWild(card)).sort();
  // Runs pick first, since a set can make do with any suit.
  const runsFirst = needs.toSorted((a, b) => a.kind.localeCompare(b.kind));
  const plan = fullest(naturals, runsFirst, rules).sort((a, b) => b.kind.localeCompare(a.kind));
  const wilds = cards.filter(rules.isWild);
  for (const draft of plan.toSorted((a, b) => lacking(a).length - lacking(b).length)) {
    let room = held(draft) ? rules.mostWilds(draft.cards.length) : 0;
    draft.cards = draft.cards.map((card) => card ?? ((room-- > 0 && wilds.pop()) || null));
  }
  last = { key, plan };
  return plan;
}

/**
 * The places that are still empty.
 * @param {Draft} draft
 */
export function lacking({ places, cards }) {
  return places.filter((_, index) => !cards[index]);
}

/** @param {Draft} draft */
function held(draft) {
  return draft.cards.length - lacking(draft).length;
}

/**
 * The drafts that begin the most melds and then use the most cards, by branch and bound.
 * @param {Card[]} naturals
 * @param {Need[]} needs
 * @param {Rules} rules
 */
function fullest(naturals, needs, rules) {
  // Wilds can finish a meld but not begin one, so a beginning breaks a tie.
  /** @param {Draft} draft */
  const worth = (draft) => held(draft) && held(draft) + 1 / 8;
  const choices = needs.map((need) =>
    shapesOf(need, naturals, rules)
      .map((places) => ({ places, most: worth(draftOf(need, places, [...naturals])) }))
      .sort((a, b) => b.most - a.most),
  );
  let best = { total: -1, plan: /** @type {Draft[]} */ ([]) };

  /**
   * @param {Draft[]} plan
   * @param {Card[]} left
   * @param {number} total
   * @param {number} before  The last choice, so that equal needs are tried in one order only.
   */
  function extend(plan, left, total, before) {
    const [need, previous] = [needs[plan.length], needs[plan.length - 1]];
    if (!need) {
      if (total > best.total) best = { total, plan };
      return;
    }
    const own = choices[plan.length];
    const later = choices.slice(plan.length + 1).reduce((sum, [first]) => sum + first.most, 0);
    const same = need.kind === previous?.kind && need.size === previous.size;
    for (let index = same ? before : 0; index < own.length; index++) {
      if (total + own[index].most + later <= best.total) return;
      const rest = [...left];
      const draft = draftOf(need, own[index].places, rest);
      extend([...plan, draft], rest, total + worth(draft), index);
    }
  }

  extend([], naturals, 0, 0);
  return best.plan;
}

/**
 * The melds that one of the cards could be in, and an empty one.
 * @param {Need} need
 * @param {Card[]} naturals
 * @param {Rules} rules
 * @returns {string[][]}
 */
function shapesOf({ kind, size }, naturals, rules) {
  const all = naturals.flatMap((card) =>
    kind === "set" ? [Array(size).fill(card[0])] : spansOf([card], size, rules),
  );
  return [...new Map(all.map((places) => [places.join(), places])).values(), Array(size).fill("")];
}

/**
 * @param {Need} need
 * @param {string[]} places
 * @param {Card[]} left  It loses the cards that are used.
 * @returns {Draft}
 */
function draftOf({ kind }, places, left) {
  const cards = places.map((place) => {
    const card = place && left.find((each) => each.startsWith(place));
    return (card && take(left, card)) || null;
  });
  return { kind, places, cards };
}
