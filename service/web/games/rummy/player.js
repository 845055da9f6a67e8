/**
 * What the player at this screen can do, and has half done.
 * @import { Move } from "../../api/types.js"
 * @import { Play } from "../game.js"
 * @import { Held } from "./hand.js"
 * @import { RummyView } from "./types.js"
 */

import { Problem } from "../../api/http.js";
import { callout, dismissCallout } from "../../ui/callout.js";
import { AutoPass } from "./auto-pass.js";
import { Hand } from "./hand.js";
import { meldsOf, whyNoMeld } from "./melds.js";
import { distance, planOf } from "./plan.js";
import { whyNot, whyRefused } from "./refusals.js";
import { optionsOf, rulesOf } from "./rules.js";

export class Player {
  hand = new Hand();
  /** Which of the server's ways down is suggested. */
  way = 0;
  /** @type {Move | null} */
  #advised = null;
  /** @type {Move | null} A hint's way down, which comes before the server's list. */
  hintedWay = null;
  /** Whether the move in flight was a drag, whose card needs no animation. */
  dropping = false;
  /** @type {Set<string>} */
  #unanswered = new Set();

  /**
   * @param {HTMLElement} root
   * @param {Play} play
   * @param {() => RummyView} view
   * @param {() => void} redraw
   */
  constructor(root, play, view, redraw) {
    this.root = root;
    this.play = play;
    this.view = view;
    this.redraw = redraw;
    this.autoPass = new AutoPass(play, view);
  }

  get rules() {
    return rulesOf(this.view());
  }

  get isDown() {
    const { board, you } = this.view();
    return you !== null && board.hands[you].down;
  }

  /** Whether it is the part of your turn after the draw. */
  get hasDrawn() {
    return this.moves("discard").length > 0;
  }

  /** Whether the house rules keep you from buying for the rest of the round. */
  get isBarredFromBuying() {
    return this.isDown && optionsOf(this.view()).once_down !== "free";
  }

  /** The one chosen card, if just one is. */
  get card() {
    const { chosen } = this.hand;
    return chosen.length === 1 ? chosen[0].card : undefined;
  }

  /** The nearest that the loose cards come to the part of the contract that is not set aside. */
  get plan() {
    const cards = this.hand.loose.map(({ card }) => card);
    return planOf(cards, this.hand.melds, this.rules);
  }

  /** The melds that the chosen cards make, or why there is none. */
  get choice() {
    const cards = this.hand.chosen.map(({ card }) => card);
    const ways = meldsOf(cards, this.hand.melds, this.rules);
    return { ways, fault: ways.length ? null : whyNoMeld(cards, this.hand.melds, this.rules) };
  }

  /** @returns {Move | undefined} The melds set aside and the plan, or else the server's way. */
  get wayDown() {
    const { melds } = this.hand;
    const ways = this.moves("go_down");
    if (!melds.length && ways.length && this.hintedWay) return this.hintedWay;
    if (!melds.length || !ways.length) return ways[this.way % ways.length];
    if (distance(this.plan)) return undefined;
    const rest = this.plan.drafts.map(({ kind, cards }) => ({ kind, cards }));
    return { type: "go_down", melds: [...melds, ...rest] };
  }

  /**
   * Clears away what would make the buttons do something else than a new hint says.
   * @param {Move | null} move
   */
  advise(move) {
    if (move === this.#advised) return;
    this.#advised = move;
    this.hintedWay = move?.type === "go_down" ? move : null;
    if (!move || !this.hasDrawn) return;
    if (this.card !== move.card || this.hintedWay) this.hand.choose();
    const isLoose = this.hand.loose.some(({ card }) => card === move.card);
    if (!isLoose) this.hand.aside = [];
  }

  /**
   * The legal moves of a type that have these fields.
   * @param {string} type
   * @param {Record<string, unknown>} [fields]
   */
  moves(type, fields = {}) {
    const wanted = Object.entries({ type, ...fields });
    return this.view().legal_moves.filter((move) => wanted.every(([k, v]) => move[k] === v));
  }

  /**
   * Makes the legal move that has these fields, or says why there is none.
   * @param {Move} wish
   * @param {DOMRect} [beside]
   */
  attempt(wish, beside) {
    const [move] = this.moves(wish.type, wish);
    return move ? this.make(move, beside) : this.refuse(wish, beside);
  }

  /**
   * @param {Move} wish
   * @param {DOMRect} [beside]
   */
  refuse(wish, beside = this.#placeOf(wish)) {
    callout(beside, whyNot(this.view(), wish, this.hand.chosen.length));
  }

  /**
   * @param {Move} move
   * @param {DOMRect} [beside]  Where a refusal is shown.
   */
  async make(move, beside = this.#placeOf(move)) {
    // A double tap must not play a card and then its twin, nor one card in two places.
    const name = ["lay_off", "swap"].includes(move.type) ? move.card : JSON.stringify(move);
    if (this.#unanswered.has(name)) return;
    this.#unanswered.add(name);
    dismissCallout();
    if (move.type === "go_down") this.hand.choose();
    try {
      await this.play(move);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      callout(beside, whyRefused(error));
    } finally {
      this.#unanswered.delete(name);
    }
  }

  goDown() {
    return this.wayDown ? this.make(this.wayDown) : this.refuse({ type: "go_down" });
  }

  /** @param {Held} held */
  toggle(held) {
    dismissCallout();
    if (!this.hand.loose.includes(held)) this.hand.putBack(held);
    // Once down, there is never a reason to choose more than one card.
    else if (this.isDown && !held.chosen) this.hand.choose(held);
    else held.chosen = !held.chosen;
    this.redraw();
  }

  setAside() {
    const { hand } = this;
    const { ways, fault } = this.choice;
    if (fault) return callout(this.#placeOf({ type: "go_down" }), fault);
    hand.aside.push({ held: hand.chosen, ways });
    hand.choose();
    this.redraw();
  }

  /**
   * The card that a move is about.
   * @param {Move} move
   */
  #placeOf({ type, from }) {
    const own = ["discard", "lay_off", "swap", "go_down"].includes(type);
    const selectors = own ? [".hand .chosen", ".hand"] : [`[data-place="${from ?? "discard"}"]`];
    const element = selectors.map((each) => this.root.querySelector(each)).find(Boolean);
    return (element ?? this.root).getBoundingClientRect();
  }
}
