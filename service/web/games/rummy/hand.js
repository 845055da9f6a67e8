/**
 * Your hand as you have arranged it, which the server knows nothing of.
 * @import { Card } from "../../api/types.js"
 * @import { Group } from "./types.js"
 */

import { recall, remember } from "../../api/storage.js";
import { JOKER, rankOf, SUITS } from "../../cards/names.js";
import { take } from "./melds.js";

const GAMES_REMEMBERED = 20;

/**
 * @typedef {object} Held  Two decks make twins, so a card in the hand needs an id.
 * @property {number} id
 * @property {Card} card
 * @property {boolean} chosen
 * @property {boolean} fresh  It came with the latest draw or buy.
 *
 * @typedef {{held: Held[], ways: Group[]}} Aside  Cards set aside, to be the first of `ways`.
 */

/** @type {Record<"rank" | "suit", (card: Card) => number>} */
const ORDERS = {
  rank: (card) => rankOf(card) * 4 + SUITS.indexOf(card[1]),
  suit: (card) => SUITS.indexOf(card[1]) * 13 + rankOf(card),
};

export class Hand {
  /** @type {Held[]} */
  all = [];
  /** @type {Aside[]} */
  aside = [];
  /** @type {"rank" | "suit"} How it was last sorted. */
  order = "suit";
  /** @type {(card: Card) => boolean} Wilds are sorted to the end. */
  isWild = (card) => card === JOKER;
  #ids = 0;
  #game = "";
  #round = 0;

  /** The cards that are not set aside. */
  get loose() {
    return this.all.filter((each) => !this.aside.some(({ held }) => held.includes(each)));
  }

  /** The melds that are set aside. */
  get melds() {
    return this.aside.map(({ ways }) => ways[0]);
  }

  get chosen() {
    return this.all.filter((each) => each.chosen);
  }

  /**
   * Keeps the order of the cards that stay, and puts new ones at the end.
   * @param {string} game
   * @param {number} round
   * @param {Card[]} cards
   */
  match(game, round, cards) {
    const dealt = round !== this.#round || !this.all.length;
    if (dealt) {
      [this.#game, this.#round] = [game, round];
      this.order = "suit";
      const saved = recall("hands")?.[game];
      const sorted = cards.toSorted((a, b) => this.#placeOf(a) - this.#placeOf(b));
      this.all = this.#held(saved?.round === round ? saved.cards : sorted, false);
    }
    const unmatched = [...cards];
    // Of two twins, the one that was chosen is the one that was played.
    const staying = this.all
      .toSorted((a, b) => Number(a.chosen) - Number(b.chosen))
      .filter(({ card }) => take(unmatched, card));
    if (unmatched.length || staying.length < this.all.length) {
      for (const each of staying) each.fresh = false;
    }
    const kept = this.all.filter((each) => staying.includes(each));
    this.all = [...kept, ...this.#held(unmatched, !dealt)];
    this.aside = this.aside.filter(({ held }) => held.every((each) => this.all.includes(each)));
  }

  /** @param {"rank" | "suit"} by */
  sort(by) {
    this.order = by;
    this.all.sort((a, b) => this.#placeOf(a.card) - this.#placeOf(b.card));
    this.#save();
  }

  /**
   * @param {Held} moved
   * @param {Held} target  The card whose place it takes.
   */
  move(moved, target) {
    const index = this.all.indexOf(target);
    this.all = this.all.filter((each) => each !== moved).toSpliced(index, 0, moved);
    this.#save();
  }

  /** @param {Held[]} only */
  choose(...only) {
    for (const each of this.all) each.chosen = only.includes(each);
  }

  /** @param {Card[]} cards  They are among the loose ones. */
  chooseCards([...cards]) {
    this.choose(...this.loose.filter(({ card }) => take(cards, card)));
  }

  /** @param {Held} one  A card of the meld that is no longer to be set aside. */
  putBack(one) {
    this.aside = this.aside.filter(({ held }) => !held.includes(one));
  }

  /** @param {Card} card */
  #placeOf(card) {
    if (card === JOKER) return 200;
    return ORDERS[this.order](card) + (this.isWild(card) ? 100 : 0);
  }

  #save() {
    const others = Object.entries(recall("hands") ?? {}).filter(([game]) => game !== this.#game);
    const own = [this.#game, { round: this.#round, cards: this.all.map(({ card }) => card) }];
    remember("hands", Object.fromEntries([...others, own].slice(-GAMES_REMEMBERED)));
  }

  /**
   * @param {Card[]} cards
   * @param {boolean} fresh
   */
  #held(cards, fresh) {
    return cards.map((card) => ({ id: this.#ids++, card, chosen: false, fresh }));
  }
}
