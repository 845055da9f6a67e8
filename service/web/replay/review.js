/**
 * A game's review: asking for it, and waiting for it.
 * @import { Remark, View } from "../api/types.js"
 */

import { get, isPassing, Problem, post, sleep } from "../api/http.js";
import { me } from "../api/player.js";
import { hasEnded } from "../api/stream.js";
import { requirePlayer } from "../ui/sign-up.js";

const FIRST_WAIT_MS = 300;
const LONGEST_WAIT_MS = 3000;

/**
 * An imported game has no players here, so it is anybody's to ask for.
 * @param {View} view
 */
export function mayAskForReview(view) {
  const played = view.you !== null || view.host === me()?.id;
  return hasEnded(view) && Boolean(view.board && (played || view.imported));
}

export class Review {
  /** @type {"unknown" | "none" | "pending" | "done" | "failed"} */
  status = "unknown";
  /** @type {Remark[]} */
  remarks = [];
  /** @type {{seat: number, slips: number, blunders: number}[]} */
  #seats = [];
  #path;
  #changed;

  /**
   * @param {string} path  The game's.
   * @param {() => void} changed
   */
  constructor(path, changed) {
    this.#path = `${path}/review`;
    this.#changed = changed;
  }

  /**
   * They include what the limit on remarks has left out.
   * @param {number | null} seat  Null is everyone.
   */
  counts(seat) {
    const seats = this.#seats.filter((each) => seat === null || each.seat === seat);
    return {
      blunder: seats.reduce((sum, { blunders }) => sum + blunders, 0),
      slip: seats.reduce((sum, { slips }) => sum + slips, 0),
    };
  }

  /** Resolves once it is no longer pending. */
  async follow() {
    for (let wait = FIRST_WAIT_MS; ; wait = Math.min(1.5 * wait, LONGEST_WAIT_MS)) {
      try {
        const { status, remarks, seats } = await get(this.#path);
        [this.remarks, this.#seats] = [remarks, seats];
        this.#become(status);
        if (status !== "pending") return;
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        if (!isPassing(error)) return this.#become(this.status === "pending" ? "failed" : "none");
      }
      await sleep(wait);
    }
  }

  async ask() {
    if (!(await requirePlayer())) return;
    const before = this.status;
    this.#become("pending");
    try {
      await post(this.#path);
    } catch (error) {
      this.#become(before);
      throw error;
    }
    await this.follow();
  }

  /** @param {Review["status"]} status */
  #become(status) {
    if (status === this.status) return;
    this.status = status;
    this.#changed();
  }
}
