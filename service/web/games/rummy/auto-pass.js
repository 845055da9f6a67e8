/**
 * Declining every offer for a player who has asked for that.
 * @import { GameEvent } from "../../api/types.js"
 * @import { Play } from "../game.js"
 * @import { RummyView } from "./types.js"
 */

import { Problem } from "../../api/http.js";
import { recall, remember } from "../../api/storage.js";

export class AutoPass {
  #passing = false;

  /**
   * @param {Play} play
   * @param {() => RummyView} view
   */
  constructor(play, view) {
    this.play = play;
    this.view = view;
  }

  get on() {
    return recall("auto-pass") === this.view().id;
  }

  set on(on) {
    remember("auto-pass", on ? this.view().id : null);
    remember("reopened-offer", null);
  }

  /** Whether it answers the offer that is open now. */
  get answers() {
    // A move would take the seat back from a bot, though nobody may be at this screen.
    const away = this.view().legal_moves.some(({ type }) => type === "resume");
    return this.on && !away && recall("reopened-offer") !== this.#offer;
  }

  get #offer() {
    const { id, board } = this.view();
    return `${id} ${board.offer?.id}`;
  }

  /**
   * Leaves an offer that an undo has brought back to the player, who may want to answer otherwise.
   * @param {RummyView | undefined} before
   * @param {GameEvent[]} events
   */
  watchForUndo(before, events) {
    const { board, you } = this.view();
    const { offer } = board;
    if (!offer || !before || you === null) return;
    /** @param {typeof offer} each */
    const answered = (each) => [...each.asked, ...each.declined].includes(you);
    // A view can come without its events. An offer's id is the number of the event that made it.
    const old = before.board.offer;
    const rewound =
      old?.id === offer.id ? answered(old) && !answered(offer) : offer.id <= before.seq;
    const undone = events.some(({ type, seq }) => type === "undo_applied" && seq > offer.id);
    if (rewound || undone) remember("reopened-offer", this.#offer);
  }

  async pass() {
    const pass = this.view().legal_moves.find(({ type }) => type === "pass");
    if (!pass || !this.answers || this.#passing) return;
    this.#passing = true;
    try {
      await this.play(pass, { automatic: true });
    } catch (error) {
      // The offer was decided first, which comes to the same; offline, the next view tries again.
      if (!(error instanceof Problem && [0, 409].includes(error.status))) throw error;
    } finally {
      this.#passing = false;
    }
    if (this.view().board.offer?.id !== pass.offer) this.pass();
  }
}
