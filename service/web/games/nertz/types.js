/** @import { Card, View } from "../../api/types.js" */

/**
 * @typedef {object} Layout  `nertz`, `stock` and `waste` are there only where every card shows.
 * @property {number} nertz_count
 * @property {Card | null} nertz_top  Null on a pile that has cards, until the server shows it.
 * @property {Card[][]} work
 * @property {number} stock_count
 * @property {number} waste_count
 * @property {Card | null} waste_top
 * @property {number} played
 * @property {boolean} stuck
 * @property {Card[]} [nertz]
 * @property {Card[]} [stock]
 * @property {Card[]} [waste]
 *
 * @typedef {{top: Card, count: number, owner: number}} Foundation
 * @typedef {View<{layouts: Layout[], foundations: Foundation[]}>} NertzView
 * @typedef {{from: string, card: Card, count: number}} Grip  A card, and how many move with it.
 * @typedef {{type: string} & Record<string, any>} Outcome  An event, or a predicted one.
 */

export {};
