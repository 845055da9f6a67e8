/**
 * What some chosen cards could be, or why they are no meld yet.
 * @import { Card } from "../../api/types.js"
 * @import { Span } from "./drafts.js"
 * @import { Rules } from "./rules.js"
 * @import { Group, Need } from "./types.js"
 */

import { JOKER, shortName } from "../../cards/names.js";
import { counted } from "../../ui/words.js";
import { aRank, listed } from "./words.js";

const MOST_GAPS_NAMED = 3;

/**
 * The part of the contract that these melds leave open.
 * @param {Group[]} melds
 * @param {Rules} rules
 */
export function needsAfter(melds, rules) {
  const open = [...rules.needs];
  for (const { kind, cards } of melds) {
    const met = open.filter((need) => need.kind === kind && need.size <= cards.length);
    const [largest] = met.sort((a, b) => b.size - a.size);
    if (largest) open.splice(open.indexOf(largest), 1);
  }
  return open;
}

/**
 * Every needed meld that the cards make, with the order in which they were given first.
 * @param {Card[]} cards
 * @param {Group[]} aside  Melds of the contract that are made already.
 * @param {Rules} rules
 */
export function meldsOf(cards, aside, rules) {
  const [needs, laid] = [needsAfter(aside, rules), runSpans(aside, rules)];
  /** @param {Need} need */
  const sized = ({ size }) => (rules.exact ? cards.length === size : cards.length >= size);
  return readings(cards, rules)
    .filter(({ kind }) => needs.some((need) => need.kind === kind && sized(need)))
    .filter(
      (meld) =>
        !runSpans([meld], rules).some((own) => laid.some((other) => tooClose(own, other, rules))),
    );
}

/**
 * @param {Card[]} cards
 * @param {Rules} rules
 */
function readings(cards, rules) {
  const naturals = cards.filter((card) => !rules.isWild(card));
  if (!naturals.length || cards.length - naturals.length > rules.mostWilds(cards.length)) return [];
  /** @type {Group[]} */
  const melds = naturals.every((card) => card[0] === naturals[0][0])
    ? [{ kind: "set", cards }]
    : [];
  for (const places of spansOf(naturals, cards.length, rules).reverse()) {
    const [left, wilds] = [[...naturals], cards.filter(rules.isWild)];
    const run = places.flatMap((card) => take(left, card) ?? wilds.splice(0, 1));
    if (run.join() === cards.join()) melds.unshift({ kind: "run", cards: run });
    else melds.push({ kind: "run", cards: run });
  }
  return melds;
}

/**
 * @param {Card[]} cards  They make none of the needed melds.
 * @param {Group[]} aside
 * @param {Rules} rules
 */
export function whyNoMeld(cards, aside, rules) {
  const needs = needsAfter(aside, rules);
  if (!needs.length) return "The whole contract is set aside.";
  if (!cards.length) return "Choose the cards of a meld first.";
  const naturals = cards.filter((card) => !rules.isWild(card));
  if (!naturals.length) return "A meld needs a card that is not wild.";
  const [setSize, runSize] = [fewest("set", needs), fewest("run", needs)];
  const [wantsSet, wantsRun] = [setSize, runSize].map(Number.isFinite);
  const [offRank, offSuit] = [0, 1].map((part) => oddOnes(naturals, part));
  const wilds = cards.length - naturals.length;
  /** @param {Need["kind"]} kind */
  const barred = (kind) => whyBarred(kind, cards.length, wilds, needs, rules);
  if (wantsSet && !offRank.length) {
    if (cards.length >= setSize) return barred("set");
    return `A set needs ${setSize} cards: add ${aRank(naturals[0], setSize - cards.length)}.`;
  }
  if (wantsRun && !offSuit.length)
    return whyNoRun(naturals, wilds, runSize, rules) ?? barred("run");
  if (!offRank.length) return "The contract lacks a run, not a set.";
  if (!offSuit.length && naturals.length - offRank.length < 2) {
    return "The contract lacks a set, which is all of one rank.";
  }
  const asSet = wantsSet && (!wantsRun || offRank.length <= offSuit.length);
  const odd = asSet ? offRank : offSuit;
  const rule = asSet ? "a set is all of one rank" : "a run is all of one suit";
  if (odd.length === 1 && naturals.length > 2)
    return `${shortName(odd[0])} does not belong: ${rule}.`;
  return wantsSet && wantsRun
    ? "A set is of one rank, and a run of one suit."
    : `Not yet: ${rule}.`;
}

/**
 * The house rule that stands against a meld which is otherwise sound.
 * @param {Need["kind"]} kind
 * @param {number} length
 * @param {number} wilds
 * @param {Need[]} needs
 * @param {Rules} rules
 */
function whyBarred(kind, length, wilds, needs, rules) {
  const sizes = new Set(needs.filter((need) => need.kind === kind).map(({ size }) => size));
  if (rules.exact && !sizes.has(length)) {
    return `Here a ${kind} is laid with exactly ${[...sizes].join(" or ")} cards.`;
  }
  const [most, room] = [rules.mostWilds(length), rules.ladder.length];
  if (kind === "run" && length > room) return `A run has at most ${room} cards.`;
  if (wilds > most) return `A ${kind} of ${length} may have only ${counted(most, "wild card")}.`;
  return `Two runs of one suit need ${counted(rules.runGap, "rank")} between them.`;
}

/**
 * @param {Card[]} naturals  Of one suit.
 * @param {number} wilds
 * @param {number} size
 * @param {Rules} rules
 */
function whyNoRun(naturals, wilds, size, rules) {
  const lengths = Array.from(rules.ladder, (_, index) => index + 1);
  const [shortest] = lengths.flatMap((length) => spansOf(naturals, length, rules));
  if (!shortest) {
    const twin = naturals.find((card, index) => naturals.indexOf(card) < index);
    return twin ? `A run has room for only one ${shortName(twin)}.` : "No run has all of these.";
  }
  const gaps = shortest.filter((card) => !naturals.includes(card));
  if (gaps.length > wilds) {
    /** @param {string} rank */
    const has = (rank) => naturals.some((card) => card[0] === rank);
    if ([..."KA2"].every(has)) return "A run cannot go round from King to Ace to 2.";
    if (rules.ladder[0] !== "A" && has("A") && [..."234"].some(has))
      return "Here an Ace is only high.";
    if (gaps.length > MOST_GAPS_NAMED) return "These are too far apart for a run.";
    const some = wilds ? `${gaps.length - wilds} of ` : "";
    return `The run has a gap: it lacks ${some}${listed(gaps.map(shortName))}.`;
  }
  const short = size - naturals.length - wilds;
  return short > 0 ? `A run needs ${size} in a row: add ${counted(short, "more card")}.` : null;
}

/**
 * Every run of natural cards, of this length, that has a place for each of these.
 * @param {Card[]} naturals
 * @param {number} length
 * @param {Rules} rules
 */
function spansOf(naturals, length, { ladder }) {
  return Array.from({ length: ladder.length - length + 1 }, (_, low) =>
    Array.from(ladder.slice(low, low + length), (rank) => rank + naturals[0][1]),
  ).filter(([...places]) => naturals.every((card) => take(places, card)));
}

/**
 * The ranks that a run stands for.
 * @param {Card[]} run  From low to high.
 * @param {Rules} rules
 * @returns {Span}
 */
function spanOf(run, { isWild, ladder }) {
  const depth = run.findIndex((card) => !isWild(card));
  const [rank, suit] = run[depth];
  return { suit, low: ladder.indexOf(rank, depth) - depth, length: run.length };
}

/**
 * @param {Group[]} melds
 * @param {Rules} rules
 */
export function runSpans(melds, rules) {
  return melds.filter(({ kind }) => kind === "run").map(({ cards }) => spanOf(cards, rules));
}

/**
 * Whether two runs may not be in one contract.
 * @param {Span} one
 * @param {Span} other
 * @param {Rules} rules
 */
export function tooClose(one, other, { runGap }) {
  const between = Math.max(one.low - other.low - other.length, other.low - one.low - one.length);
  return runGap > 0 && one.suit === other.suit && between < runGap;
}

/**
 * What can be laid off on a meld, besides wilds: a set's rank, or the cards at a run's ends.
 * @param {Group} meld
 * @param {Rules} rules
 */
export function openingsOf({ kind, cards }, rules) {
  if (kind === "set") return [cards.filter((card) => !rules.isWild(card))[0][0]];
  const { suit, low, length } = spanOf(cards, rules);
  const ends = new Set([rules.ladder[low - 1], rules.ladder[low + length]].filter(Boolean));
  return [...ends].map((rank) => rank + suit);
}

/**
 * The index of the joker that stands for a natural card in a run, or -1.
 * @param {Group} meld
 * @param {Card} card
 * @param {Rules} rules
 */
export function jokerFor({ kind, cards }, card, rules) {
  if (kind === "set" || rules.isWild(card)) return -1;
  const { suit, low } = spanOf(cards, rules);
  return cards.findIndex((each, n) => each === JOKER && rules.ladder[low + n] + suit === card);
}

/**
 * Removes one such card, and returns it.
 * @param {Card[]} cards
 * @param {Card} card
 */
export function take(cards, card) {
  return cards.includes(card) ? cards.splice(cards.indexOf(card), 1)[0] : undefined;
}

/**
 * Infinity if no such meld is needed.
 * @param {Need["kind"]} kind
 * @param {Need[]} needs
 */
function fewest(kind, needs) {
  return Math.min(...needs.filter((need) => need.kind === kind).map((need) => need.size));
}

/**
 * The cards that differ from most of the others.
 * @param {Card[]} cards
 * @param {number} part  0 for the rank, 1 for the suit.
 */
function oddOnes(cards, part) {
  const others = cards.map((card) => cards.filter((each) => each[part] !== card[part]));
  return others.sort((a, b) => a.length - b.length)[0];
}
