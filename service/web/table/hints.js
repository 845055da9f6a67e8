/**
 * The move that is suggested at a live table: a hint, or the better move of a review.
 * @import { Move, View } from "../api/types.js"
 * @import { Coach } from "../games/game.js"
 * @import { Live } from "./live.js"
 */

import { get, Problem, sleep } from "../api/http.js";
import { recall, remember } from "../api/storage.js";
import { pointOut } from "../cards/pointing.js";
import { tool } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { shortcuts } from "../ui/keys.js";
import { withTextSuits } from "../ui/sentences.js";
import { toast } from "../ui/toast.js";

const TRIES = 3;
const CATCH_UP_MS = 150;
const TABLE_MOVES = ["ready", "resume"];
const NOTHING_TO_DECIDE = "You have nothing to decide just now.";

/** @typedef {{move: Move, text: string}} Advice */

/**
 * Has a table's page open with this advice showing.
 * @param {string} game  The table's id.
 * @param {Advice} advice
 */
export function carryAdvice(game, advice) {
  remember("advice", { game, advice });
}

/** @param {unknown} error */
function unlessMovedOn(error) {
  if (!(error instanceof Problem && error.code === "nothing_to_decide")) throw error;
}

export class Hints {
  /** @type {(Advice & {situation: string, wasLegal: boolean, carried: boolean}) | null} */
  #shown = null;
  #live;
  #coach;
  #drawRings;

  /**
   * @param {Live} live
   * @param {Coach} coach
   * @param {HTMLElement} board
   */
  constructor(live, coach, board) {
    this.#live = live;
    this.#coach = coach;
    this.#drawRings = pointOut(
      board,
      coach,
      () => this.#shown && { ...this.#shown, view: live.view },
    );
    const { game, advice } = recall("advice") ?? {};
    if (game === live.view.id && this.#isPlaying) this.#keep(advice, live.view, true);
    shortcuts((key, { repeat }) => {
      if (key === "h" && !repeat && (this.#shown || this.#isAllowed)) return () => this.#toggle();
    });
  }

  get move() {
    return this.#shown?.move ?? null;
  }

  /** Whether it came with the player from a review. */
  get isCarried() {
    return Boolean(this.#shown?.carried);
  }

  /** Drops advice that the newest view has outdated. */
  update() {
    const [shown, { view }] = [this.#shown, this.#live];
    if (!shown) return;
    if (!this.#isPlaying || this.#situation(view, shown.move) !== shown.situation)
      return this.#drop();
    // Nothing is legal in a pause, and a review's move may have to wait for a countdown or a buyer.
    if (this.#coach.allows(view, shown.move)) shown.wasLegal = true;
    else if (shown.wasLegal && !view.paused && !view.undo) this.#drop();
  }

  /** The player has moved, which in Nertz shows before the server has answered. */
  moved() {
    if (!this.#shown) return;
    this.#drop();
    this.#live.changed(null);
  }

  /** Always on the page, so that a screen reader hears of new words in it. */
  sentence() {
    const text = this.#shown && withTextSuits(this.#shown.text);
    return h("p.hint-sentence", { "aria-live": "polite" }, text);
  }

  /** One element in both states, so that it keeps the focus. */
  button() {
    const [toggle, props] = [() => this.#toggle(), { key: "hint", class: "tool hint-tool" }];
    if (this.#shown) return tool("close", "Hide the hint", toggle, props);
    const idle = { ...props, "aria-disabled": !this.#isUseful };
    return this.#isAllowed && tool("hint", "Hint", toggle, idle);
  }

  get #isPlaying() {
    const { view, key } = this.#live;
    return !key && view.you !== null && view.status === "playing";
  }

  get #isAllowed() {
    return this.#isPlaying && this.#live.view.hints_allowed;
  }

  get #isUseful() {
    return this.#live.view.legal_moves.some(({ type }) => !TABLE_MOVES.includes(type));
  }

  async #toggle() {
    if (this.#shown) this.#drop();
    else await this.#ask();
    this.#live.changed([]);
    this.#drawRings();
  }

  /** The table can move on while the answer is on its way, and the question is then put again. */
  async #ask() {
    let advice;
    for (let tries = 0; tries < TRIES; tries++) {
      if (!this.#isUseful) return toast(NOTHING_TO_DECIDE);
      const asked = this.#live.view;
      advice = await get(`${this.#live.path}/hint`).catch(unlessMovedOn);
      const { view } = this.#live;
      const holds =
        advice &&
        this.#situation(asked, advice.move) === this.#situation(view, advice.move) &&
        this.#coach.allows(view, advice.move);
      if (holds) return this.#keep(advice, view, false);
      await sleep(CATCH_UP_MS);
    }
    // A Nertz seat that has said that it is stuck still has legal moves, and may get no hint.
    toast(advice ? "The table has moved on. Ask again." : NOTHING_TO_DECIDE);
  }

  /**
   * @param {Advice} advice
   * @param {View} view
   * @param {boolean} carried
   */
  #keep({ move, text }, view, carried) {
    this.#shown = { move, text, carried, situation: this.#situation(view, move), wasLegal: false };
  }

  #drop() {
    if (this.isCarried) remember("advice", null);
    this.#shown = null;
    this.#drawRings();
  }

  /**
   * @param {View} view
   * @param {Move} move
   */
  #situation(view, move) {
    return view.you === null ? "" : JSON.stringify(this.#coach.situation(view, move));
  }
}
