/** @import { Card, View } from "../../api/types.js" */

/**
 * @typedef {{sets: number, runs: number}} Contract
 * @typedef {{kind: "set" | "run", cards: Card[]}} Group
 * @typedef {{kind: Group["kind"], size: number}} Need  A meld of the contract, and its least size.
 * @typedef {{count: number, cards: Card[] | null, down: boolean, buys_left: number}} SeatHand
 *
 * @typedef {object} Board  `main` and `discards` are there only where every card shows.
 * @property {Contract} contract
 * @property {number} dealer
 * @property {number} turn
 * @property {"draw" | "buying" | "play"} phase
 * @property {number} main_count
 * @property {number} discard_count
 * @property {Card | null} discard_top
 * @property {{id: number, card: Card, asked: number[], declined: number[]} | null} offer
 * @property {SeatHand[]} hands
 * @property {(Group & {owner: number})[]} melds
 * @property {Card[]} [main]
 * @property {Card[]} [discards]
 *
 * @typedef {View<Board>} RummyView
 */

export {};
