/**
 * What the player at this screen can do, and has half done.
 * @import { Move } from "../../api/types.js"
 * @import { Play } from "../game.js"
 * @import { Held } from "./hand.js"
 * @import { Group, RummyView } from "./types.js"
 */

import { Problem } from "../../api/http.js";
import { recall, remember } from "../../api/storage.js";
import { toast } from "../../ui/toast.js";
import { Hand } from "./hand.js";
import { meldsOf } from "./melds.js";

export class Player {
  hand = new Hand();
  /** Which of the server's ways down is suggested. */
  way = 0;
  /** Whether the move in flight was a drag, whose card needs no animation. */
  dropping = false;
  /** @type {Set<string>} */
  #unanswered = new Set();
  #passing = false;

  /**
   * @param {Play} play
   * @param {() => RummyView} view
   * @param {() => void} redraw
   */
  constructor(play, view, redraw) {
    this.play = play;
    this.view = view;
    this.redraw = redraw;
  }

  get isDown() {
    const { board, you } = this.view();
    return you !== null && board.hands[you].down;
  }

  get autoPass() {
    return recall("auto-pass") === this.view().id;
  }

  set autoPass(on) {
    remember("auto-pass", on ? this.view().id : null);
    this.redraw();
    this.passIfAsked();
  }

  /** The one chosen card, if just one is. */
  get card() {
    const { chosen } = this.hand;
    return chosen.length === 1 ? chosen[0].card : undefined;
  }

  /** @returns {Move | undefined} The melds set aside, or with none the suggestion. */
  get wayDown() {
    const { aside } = this.hand;
    const ways = this.moves("go_down");
    if (!aside.length) return ways[this.way % ways.length];
    const { sets, runs } = this.view().board.contract;
    if (aside.length < sets + runs || !this.moves("discard").length) return undefined;
    return { type: "go_down", melds: aside.map((each) => each.ways[0]) };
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

  /** @param {Move | undefined} move */
  async make(move) {
    const name = JSON.stringify(move);
    // A double tap must not play a card and then its twin.
    if (!move || this.#unanswered.has(name)) return;
    this.#unanswered.add(name);
    if (move.type === "go_down") this.hand.choose();
    await this.play(move).finally(() => this.#unanswered.delete(name));
  }

  /** @param {Held} held */
  toggle(held) {
    // Once down, there is never a reason to choose more than one card.
    if (this.isDown && !held.chosen) this.hand.choose(held);
    else held.chosen = !held.chosen;
    this.redraw();
  }

  setAside() {
    const { hand } = this;
    const { sets, runs } = this.view().board.contract;
    /** @param {Group} meld */
    const needed = ({ kind }) =>
      hand.aside.filter(({ ways }) => ways[0].kind === kind).length <
      (kind === "set" ? sets : runs);
    const melds = meldsOf(hand.chosen.map(({ card }) => card));
    if (!melds.length)
      return toast("A set is three or more of a rank; a run, four or more in suit.");
    if (!melds.some(needed)) return toast(`The contract has no room for this ${melds[0].kind}.`);
    hand.aside.push({ held: hand.chosen, ways: melds.filter(needed) });
    hand.choose();
    this.redraw();
  }

  async passIfAsked() {
    const [pass] = this.moves("pass");
    // A move would take the seat back from a bot, though nobody may be at this screen.
    if (!pass || !this.autoPass || this.#passing || this.moves("resume").length) return;
    this.#passing = true;
    try {
      await this.play(pass);
    } catch (error) {
      // The offer was decided first, which comes to the same.
      if (!(error instanceof Problem && error.status === 409)) throw error;
    } finally {
      this.#passing = false;
    }
    if (this.view().board.offer?.id !== pass.offer) this.passIfAsked();
  }
}
