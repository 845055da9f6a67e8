/**
 * The player's hands: holds cards, sends moves, and says why one was not made.
 * @import { Move } from "../../api/types.js"
 * @import { Play } from "../game.js"
 * @import { Change, Pending, PendingMove } from "./pending.js"
 * @import { Grip } from "./types.js"
 */

import { Problem } from "../../api/http.js";
import { shake } from "../../cards/travel.js";
import { callout, dismissCallout } from "../../ui/callout.js";
import {
  bestGrip,
  bestPlace,
  isUnknown,
  pileNumber,
  placesFor,
  playOf,
  stillLies,
} from "./choosing.js";
import { listen } from "./gestures.js";
import { CHANGED, whyClosed, whyEmpty, whyHalted, whyNowhere, whyRefused } from "./refusals.js";

/** The longest gap between the two presses of a double click, as most systems set it. */
const DOUBLE_CLICK_MS = 500;

export class Hands {
  /** @type {Grip | null} The cards that are picked up and wait for a place. */
  held = null;
  /** @type {Move | null} A hint, whose card a tap sends where the hint says. */
  advised = null;
  /** When the latest press began. A busy page can hear of its click much later. */
  pressedAt = 0;
  #lastClick = { pile: "", at: 0 };

  /**
   * @param {HTMLElement} root
   * @param {Play} play
   * @param {() => Pending} pending
   * @param {(change?: Change) => void} redraw
   */
  constructor(root, play, pending, redraw) {
    this.root = root;
    this.play = play;
    this.pending = pending;
    this.redraw = redraw;
    this.endDrag = listen(root, this);
  }

  /** The table as it shows, with the moves that are still on their way. */
  view() {
    return this.pending()?.view;
  }

  /**
   * Whether a play of this card is on its way, and does not show.
   * @param {Grip} grip
   */
  awaits({ from, card }) {
    const { moves } = this.pending();
    return moves.some(({ move, shown }) => !shown && move.from === from && move.card === card);
  }

  get layout() {
    const { board, you } = this.view();
    return board.layouts[you ?? 0];
  }

  /** Where the held cards may go. */
  get places() {
    return this.held ? placesFor(this.view(), this.layout, this.held) : [];
  }

  /** @param {Grip | null} grip */
  hold(grip) {
    this.held = grip;
    this.redraw();
  }

  /**
   * Lets go of cards whose pile has changed, by a partner's move, a flip or a rotation.
   * @param {boolean} rearranged  The piles may look the same and hold other cards.
   */
  review(rearranged) {
    if (!this.held) return;
    const halted = whyHalted(this.view());
    if (!halted && !rearranged && stillLies(this.layout, this.held)) return;
    const { from } = this.held;
    this.held = null;
    this.endDrag();
    if (!halted) this.#explain(from, CHANGED);
  }

  /**
   * The second half of a double click would play the card that the first half uncovered.
   * @param {string} pile
   * @param {() => unknown} act
   */
  once(pile, act) {
    // A click by keyboard or screen reader comes with no new press, and so with no gap.
    const gap = this.pressedAt - this.#lastClick.at;
    if (this.#lastClick.pile === pile && gap > 0 && gap < DOUBLE_CLICK_MS) return;
    this.#lastClick = { pile, at: this.pressedAt };
    return act();
  }

  /**
   * Sends a card to its best place, or puts the held cards on its pile.
   * @param {Grip} grip
   * @returns {Promise<void>}
   */
  async tap(grip) {
    if (this.#halted(grip)) return;
    if (this.held) return this.put(grip.from);
    if (!stillLies(this.layout, grip)) return this.#explain(grip.from, CHANGED);
    const { from, card, to: hinted } = this.advised ?? { type: "" };
    const isHinted = from === grip.from && card === grip.card && hinted.startsWith("work");
    const to = isHinted ? hinted : bestPlace(this.view(), this.layout, grip);
    if (to) return this.send(grip, to);
    // A covered card is a thin target, so a near miss moves the part of the pile that can move.
    const meant = grip.count > 1 && bestGrip(this.view(), this.layout, grip.from);
    if (meant && meant.count > 1) return this.tap(meant);
    this.#explain(grip, whyNowhere(grip));
  }

  /**
   * What a pile's key does.
   * @param {string} pile
   */
  async playFrom(pile) {
    if (this.held) return this.put(pile);
    const grip = bestGrip(this.view(), this.layout, pile);
    if (grip) return this.tap(grip);
    if (!isUnknown(this.layout, pile)) this.#explain(pile, whyEmpty(pile));
  }

  /**
   * Puts the held cards down.
   * @param {string | undefined} to
   * @param {DOMRect} [droppedAt]
   */
  async put(to, droppedAt) {
    const grip = this.held;
    this.hold(null);
    // Two clicks with a drag between them are no double click.
    if (droppedAt) this.#lastClick = { pile: "", at: 0 };
    if (!grip || to === grip.from || this.#halted(grip)) return;
    if (to && /^(work|foundation)/.test(to)) return this.send(grip, to, droppedAt);
    this.#explain(grip, whyClosed(to), droppedAt);
  }

  /**
   * @param {Grip} grip
   * @param {string} place
   * @param {DOMRect} [droppedAt]
   */
  async send(grip, place, droppedAt) {
    if (this.awaits(grip)) return;
    const places = placesFor(this.view(), this.layout, grip);
    const racing = places.some((each) => each === place || each.startsWith(`${place}:`));
    // A foundation that the server has not confirmed may get another number.
    const isNew = pileNumber(place) >= this.pending().confirmed.board.foundations.length;
    const to = racing && place.startsWith("foundation") && isNew ? "foundation" : place;
    const move = playOf(grip, to);
    // If an earlier move is refused, the card that it leaves on this one must not be carried along.
    const leaving = this.pending().moves.some((earlier) => earlier.move.from === grip.from);
    if (leaving && grip.from.startsWith("work")) move.count = grip.count;
    await this.#make(move, Boolean(droppedAt), (problem, wasShown) => {
      const why = whyRefused(problem, this.view(), this.layout, { card: grip.card, to, racing });
      this.#explain(grip, why, wasShown ? undefined : droppedAt);
    });
  }

  /** @param {"flip" | "stuck" | "call_nertz"} type */
  async say(type) {
    const place = { flip: "stock", stuck: "calls", call_nertz: "nertz" }[type];
    this.endDrag();
    this.hold(null);
    if (this.#halted(place)) return;
    await this.#make({ type }, false, (problem) => {
      this.#explain(place, whyRefused(problem, this.view(), this.layout));
    });
  }

  /**
   * Resolves once the move shows, which is at once if it looks legal, or when it is refused.
   * @param {Move} move
   * @param {boolean} dropped
   * @param {(problem: Problem, wasShown: boolean) => void} refused
   */
  async #make(move, dropped, refused) {
    dismissCallout();
    const answer = this.play(move).catch((error) => {
      if (error instanceof Problem) return error;
      reportError(error);
      return new Problem(500, {});
    });
    // Offline it is refused before this line is through, and no card should set out.
    const early = await Promise.race([answer, Promise.resolve().then()]);
    if (early) return refused(early, false);
    /** @type {PendingMove} */
    const pending = { move, dropped, shown: null, orphaned: false };
    this.redraw(this.pending().add(pending));
    const wasShown = Boolean(pending.shown);
    const settled = answer.then((problem) => {
      const change = this.pending().settle(pending);
      this.review(false);
      this.redraw(change);
      // The reason for the move that it needed is the one to read.
      if (problem && !pending.orphaned) refused(problem, wasShown);
    });
    if (!wasShown) await settled;
  }

  /**
   * Says so if nothing can be played just now.
   * @param {Grip | string} about
   */
  #halted(about) {
    const why = whyHalted(this.view());
    if (why) this.#explain(about, why);
    return Boolean(why);
  }

  /**
   * @param {Grip | string} about  Cards, or a place in your layout.
   * @param {string} message
   * @param {DOMRect} [droppedAt]
   */
  #explain(about, message, droppedAt) {
    const { from, card } = typeof about === "string" ? { from: about, card: "" } : about;
    const place = this.root.querySelector(`.own [data-place="${from}"]`);
    const element = place?.querySelector(`[data-card="${card}"]`);
    shake(element ?? null);
    callout(droppedAt ?? element ?? place ?? this.root, message);
  }
}
