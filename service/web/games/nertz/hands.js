/**
 * The player's hands: turns taps, drags and keys into moves.
 * @import { Play } from "../game.js"
 * @import { Grip, NertzView } from "./types.js"
 */

import { Problem } from "../../api/http.js";
import { enableDragging } from "../../cards/drag.js";
import { shortName } from "../../cards/names.js";
import { shake } from "../../cards/travel.js";
import { shortcuts } from "../../ui/keys.js";
import { toast } from "../../ui/toast.js";
import { bestGrip, bestPlace, gripsOn, placesFor, playOf } from "./choosing.js";

/** @type {Record<string, string>} */
const PILE_KEYS = { n: "nertz", w: "waste", 1: "work:0", 2: "work:1", 3: "work:2", 4: "work:3" };
/** @type {Record<string, string>} */
const MOVE_KEYS = { Space: "flip", f: "flip", s: "stuck", c: "call_nertz" };

export class Hands {
  /** @type {Grip | null} The cards that are picked up and wait for a place. */
  held = null;
  /** @type {Map<string, {card: string, dropped: boolean}>} Unanswered plays, by their pile. */
  sent = new Map();
  /** @type {Promise<unknown> | null} */
  #lastPlay = null;

  /**
   * @param {HTMLElement} root
   * @param {Play} play
   * @param {() => NertzView} view
   * @param {() => void} redraw
   */
  constructor(root, play, view, redraw) {
    this.root = root;
    this.play = play;
    this.view = view;
    this.redraw = redraw;
    shortcuts((key, event) => this.#actionFor(key, event));
    enableDragging(root, {
      lift: (card) => {
        const grip = gripOf(card);
        this.hold(grip);
        return [...(card.parentElement?.querySelectorAll(".card") ?? [])].slice(-grip.count);
      },
      drop: (card, zone) => {
        const [grip, to] = [gripOf(card), zone?.dataset.drop];
        return to && to !== grip.from ? this.send(grip, to, true) : this.hold(null);
      },
    });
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
   * @param {Grip | undefined} grip
   * @param {boolean} [pickUp]
   * @returns {Promise<void>}
   */
  async tap(grip, pickUp = false) {
    if (!grip || !this.view().legal_moves.length) return;
    if (pickUp) return this.hold(grip);
    if (this.held) return this.put(grip.from);
    // The play that is still on its way may be the one that makes room for this card.
    if (!bestPlace(this.view(), this.layout, grip)) await this.#lastPlay;
    const to = bestPlace(this.view(), this.layout, grip);
    if (to) return this.send(grip, to);
    // A covered card is a thin target, so a near miss moves the part of the pile that can move.
    const meant = grip.count > 1 && bestGrip(this.view(), this.layout, grip.from);
    if (meant && meant.count > 1) return this.tap(meant);
    this.#refuse(grip, `${shortName(grip.card)} has nowhere to go.`);
  }

  /** @param {string} to */
  async put(to) {
    const fits = this.held && to !== this.held.from && /^(work|foundation)/.test(to);
    return this.held && fits ? this.send(this.held, to) : this.hold(null);
  }

  /**
   * @param {Grip} grip
   * @param {string} to
   * @param {boolean} [dropped]
   */
  async send(grip, to, dropped = false) {
    if (this.sent.get(grip.from)?.card === grip.card) return this.hold(null);
    const places = placesFor(this.view(), this.layout, grip);
    const racing = to === "foundation" && places.some((place) => place.startsWith(to));
    this.sent.set(grip.from, { card: grip.card, dropped });
    this.hold(null);
    try {
      const answer = this.play(playOf(grip, to));
      this.#lastPlay = answer.catch(() => null);
      await answer;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      const lost = racing && error.code?.includes("foundation");
      const late = `Too late! Another ${shortName(grip.card)} got there first.`;
      this.#refuse(grip, lost ? late : error.message);
    } finally {
      this.sent.delete(grip.from);
      this.redraw();
    }
  }

  /** @param {string} type */
  async say(type) {
    this.hold(null);
    if (this.view().legal_moves.length) await this.play({ type });
  }

  /**
   * @param {Grip} grip
   * @param {string} message
   */
  #refuse({ from, count }, message) {
    shake(this.root.querySelector(`[data-drag="${from}"][data-count="${count}"]`));
    toast(message);
  }

  /**
   * @param {string} key
   * @param {KeyboardEvent} event
   */
  #actionFor(key, { shiftKey, repeat }) {
    if (!this.view()?.legal_moves.length) return undefined;
    if (key in MOVE_KEYS) return () => repeat || this.say(MOVE_KEYS[key]);
    if (this.held && key === "Escape") return () => this.hold(null);
    if (this.held && key === "0") return () => this.put("foundation");
    const from = PILE_KEYS[key];
    if (!from || repeat) return undefined;
    if (shiftKey) {
      const depth = this.held?.from === from ? this.held.count : 0;
      return () => this.hold(gripsOn(this.layout, from)[depth] ?? null);
    }
    return () => (this.held ? this.put(from) : this.tap(bestGrip(this.view(), this.layout, from)));
  }
}

/**
 * @param {HTMLElement} element
 * @returns {Grip}
 */
function gripOf({ dataset }) {
  return { from: dataset.drag ?? "", card: dataset.card ?? "", count: Number(dataset.count) };
}
