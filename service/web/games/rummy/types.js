/** @import { Card, View } from "../../api/types.js" */

/**
 * @typedef {{set_sizes: number[], run_sizes: number[], all_out: boolean}} Contract
 * @typedef {{sets: number[], runs: number[], deal: number, all_out: boolean, buys: number | null}} Round
 * @typedef {{kind: "set" | "run", cards: Card[]}} Group
 * @typedef {{kind: Group["kind"], size: number}} Need  A meld of the contract, and its least size.
 * @typedef {{count: number, cards: Card[] | null, down: boolean, buys_left: number | null}} SeatHand
 *
 * @typedef {object} Options  `contracts` and `points` may be left out where they are as printed.
 * @property {number} rounds
 * @property {Round[]} [contracts]
 * @property {Record<string, number>} [points]
 * @property {"face" | "five"} number_cards
 * @property {number | null} buys
 * @property {number} buy_cards
 * @property {"free" | "no_buys" | "no_discards"} once_down
 * @property {boolean} wild_twos
 * @property {"high_or_low" | "high"} aces
 * @property {"any" | "half" | "fewer"} wild_limit
 * @property {boolean} exact_melds
 * @property {number} run_gap
 * @property {"at_once" | "next_turn"} lay_off
 * @property {"never" | "before_down" | "once_down" | "any_time"} swap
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
