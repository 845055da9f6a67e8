/**
 * A card's rank, suit and names.
 * @import { Card } from "../api/types.js"
 */

export const JOKER = "JK";
export const RANKS = "A23456789TJQK";
/** Colours alternate, so that a sorted hand is easy to read. */
export const SUITS = "SHCD";

/** @type {Record<string, string>} */
const SIGNS = { S: "♠\ufe0e", H: "♥\ufe0e", D: "♦\ufe0e", C: "♣\ufe0e" };
/** @type {Record<string, string>} */
const SUIT_NAMES = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };
/** @type {Record<string, string>} */
const RANK_NAMES = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };

/**
 * From 1 for an Ace to 13 for a King.
 * @param {Card} card
 */
export function rankOf(card) {
  return RANKS.indexOf(card[0]) + 1;
}

/** @param {Card} card */
export function isRed(card) {
  return "HD".includes(card[1]);
}

/**
 * For screen readers: "10 of hearts".
 * @param {Card} card
 */
export function longName(card) {
  return card === JOKER ? "Joker" : `${RANK_NAMES[card[0]] ?? card[0]} of ${SUIT_NAMES[card[1]]}`;
}

/**
 * For sentences: "10♥".
 * @param {Card} card
 */
export function shortName(card) {
  return card === JOKER ? "Joker" : card[0].replace("T", "10") + SIGNS[card[1]];
}

/** @param {Card[]} cards */
export function shortNames(cards) {
  return cards.map(shortName).join(" ");
}

/**
 * A sentence of the API's, with its card codes as players write them.
 * @param {string} text
 */
export function spelled(text) {
  return text.replace(/\b([2-9ATJQK][SHDC]|JK)\b/g, shortName);
}
