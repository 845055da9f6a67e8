/**
 * The nearest that a hand comes to the contract, and so what it still lacks.
 * @import { Card } from "../../api/types.js"
 * @import { Draft, Shape, Span } from "./drafts.js"
 * @import { Rules } from "./rules.js"
 * @import { Group, Need } from "./types.js"
 */

import { SUITS } from "../../cards/names.js";
import { absorb, addWilds, draftOf, lacking, runShape, shortfall } from "./drafts.js";
import { needsAfter, runSpans, tooClose } from "./melds.js";

/**
 * @typedef {object} Plan
 * @property {Draft[]} drafts  One for each meld that is needed, sets first.
 * @property {Card[]} over  In an all-out round, the cards that they leave. Otherwise none.
 */

/**
 * After so many drafts the best plan yet is the answer, so that no hand holds up the page. The
 * server's ways down come before the plan, so a way that it misses is still offered.
 */
const MOST_TRIES = 4000;
/** Of plans that are equally far from going down, the one that leans least on wilds is best. */
const TIE_BREAK = 1 / 256;

/** The board is drawn at every move of every seat, and the hand seldom changes. */
let last = { key: "", plan: /** @type {Plan} */ ({ drafts: [], over: [] }) };

/**
 * @param {Card[]} cards
 * @param {Group[]} aside  Melds of the contract that are made already, of other cards.
 * @param {Rules} rules
 * @returns {Plan}
 */
export function planOf(cards, aside, rules) {
  const sorted = cards.toSorted();
  // Runs pick first, since a set can make do with any suit.
  const needs = needsAfter(aside, rules).sort(
    (a, b) => a.kind.localeCompare(b.kind) || b.size - a.size,
  );
  const key = JSON.stringify([sorted, needs, aside, rules.key]);
  if (key !== last.key) {
    last = { key, plan: nearest(sorted, needs, runSpans(aside, rules), rules) };
    last.plan.drafts.sort((a, b) => b.kind.localeCompare(a.kind));
  }
  return last.plan;
}

/**
 * How many cards must come or go before the hand can go down by this plan.
 * @param {Plan} plan
 */
export function distance({ drafts, over }) {
  return drafts.flatMap(lacking).length + over.length;
}

/**
 * By branch and bound.
 * @param {Card[]} cards
 * @param {Need[]} needs
 * @param {Span[]} laid
 * @param {Rules} rules
 */
function nearest(cards, needs, laid, rules) {
  const wilds = cards.filter(rules.isWild);
  const naturals = cards.filter((card) => !rules.isWild(card));

  /**
   * Its empty places, less the cards that it rids an all-out hand of. Wilds can finish a meld but
   * not begin one, so a beginning breaks a tie.
   * @param {Draft} draft
   * @param {Card[]} left  The natural cards after it.
   */
  function costOf(draft, left) {
    const { kind, places } = draft;
    const empty = lacking(draft).length;
    const spare = kind === "set" ? left.filter((card) => card[0] === places[0]).length : 0;
    const rid = rules.allOut ? places.length - empty + spare : 0;
    return empty - rid + (empty === places.length ? 1 / 8 : 0);
  }

  const choices = needs.map((need) =>
    shapesOf(need, naturals, wilds.length, rules)
      .map((shape) => {
        const left = [...naturals];
        const alone = draftOf(shape, left);
        return { shape, cost: costOf(alone, left), short: Math.max(0, shortfall(alone, rules)) };
      })
      .sort((a, b) => a.cost - b.cost),
  );
  const leastAfter = choices.map((_, index) => {
    const later = choices.slice(index + 1);
    return {
      cost: later.reduce((sum, [first]) => sum + first.cost, 0),
      short: later.reduce((sum, all) => sum + Math.min(...all.map(({ short }) => short)), 0),
    };
  });
  const start = (rules.allOut ? naturals.length : 0) - wilds.length;
  /** @type {(cost: number, short: number) => number} No plan with these totals scores less. */
  const bound = (cost, short) => Math.max(Math.floor(start + cost), short) + cost * TIE_BREAK;
  let [best, tries] = [{ score: Infinity, plan: last.plan }, 0];

  /**
   * @param {Draft[]} drafts
   * @param {Card[]} left
   * @param {{cost: number, short: number}} sum
   * @param {number} before  The last choice, so that equal needs are tried in one order only.
   */
  function extend(drafts, left, sum, before) {
    const [need, previous] = [needs[drafts.length], needs[drafts.length - 1]];
    if (!need) {
      const plan = finished(drafts, left, [...wilds], laid, rules);
      const score = distance(plan) + sum.cost * TIE_BREAK;
      if (score < best.score) best = { score, plan };
      tries += drafts.length * 2;
      return;
    }
    const [own, later] = [choices[drafts.length], leastAfter[drafts.length]];
    const spans = [...laid, ...drafts.flatMap(({ span }) => span ?? [])];
    const same = need.kind === previous?.kind && need.size === previous.size;
    for (let index = same ? before : 0; index < own.length && tries < MOST_TRIES; index++) {
      const { shape, cost, short } = own[index];
      const least = sum.cost + cost + later.cost;
      if (bound(least, sum.short + later.short) >= best.score) return;
      if (bound(least, sum.short + short + later.short) >= best.score) continue;
      if (spans.some((other) => shape.span && tooClose(shape.span, other, rules))) continue;
      tries++;
      const rest = [...left];
      const draft = draftOf(shape, rest);
      const next = { cost: sum.cost + costOf(draft, rest), short: sum.short + short };
      if (bound(next.cost + later.cost, next.short + later.short) >= best.score) continue;
      extend([...drafts, draft], rest, next, index);
    }
  }

  extend([], naturals, { cost: 0, short: 0 }, 0);
  return best.plan;
}

/**
 * @param {Draft[]} bare  Of natural cards only.
 * @param {Card[]} left
 * @param {Card[]} wilds
 * @param {Span[]} laid
 * @param {Rules} rules
 * @returns {Plan}
 */
function finished(bare, left, wilds, laid, rules) {
  const drafts = bare.map((draft) => ({ ...draft, cards: [...draft.cards] }));
  addWilds(drafts, wilds, rules);
  const spare = rules.allOut ? [...left, ...wilds] : [];
  return { drafts, over: spare.filter((card) => !absorb(drafts, card, laid, rules)) };
}

/**
 * The melds that one of the cards could be in, and an empty one.
 * @param {Need} need
 * @param {Card[]} naturals
 * @param {number} wilds
 * @param {Rules} rules
 * @returns {Shape[]}
 */
function shapesOf({ kind, size }, naturals, wilds, rules) {
  /** @param {string} rank */
  const allOf = (rank) => ({ kind, places: Array(size).fill(rank) });
  if (kind === "set") return [...new Set(naturals.map((card) => card[0])), ""].map(allOf);

  const ranks = [...rules.ladder];
  const spans = [...SUITS].flatMap((suit) =>
    ranks.flatMap((_, low) => ranks.slice(low).map((_, n) => ({ suit, low, length: n + 1 }))),
  );
  // A longer run takes more cards from an all-out hand, and under a limit it may hold more wilds.
  const limited = !rules.exact && rules.mostWilds(size) < size - 1;
  const runs = spans
    .filter(({ length }) => length === size || (length > size && (rules.allOut || limited)))
    .map((span) => runShape(span, rules))
    .filter(({ places }) => {
      const held = places.map((place) => naturals.includes(place));
      if (places.length === size) return held.includes(true);
      const gaps = held.filter((each) => !each).length;
      const filled = gaps <= Math.min(wilds, rules.mostWilds(places.length));
      return held[0] && held.at(-1) && (rules.allOut || filled);
    })
    .sort((a, b) => a.places.length - b.places.length);
  return [...runs, allOf("")];
}
