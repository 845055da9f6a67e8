/**
 * Going through a review's remarks: whose are listed, and which one the replay stands at.
 * @import { Remark } from "../api/types.js"
 * @import { Playhead } from "./playhead.js"
 * @import { Review } from "./review.js"
 */

export class Remarks {
  /** @type {Remark | undefined} */
  #chosen;
  #look;

  /**
   * @param {Review} review
   * @param {Playhead} head
   * @param {number | null} seat  Whose are listed. Null is everyone's.
   * @param {(seat: number) => void} look  Brings the board into sight, from a seat's side.
   */
  constructor(review, head, seat, look) {
    this.review = review;
    this.head = head;
    this.seat = seat;
    this.#look = look;
  }

  get listed() {
    return this.review.remarks.filter(({ seat }) => this.seat === null || seat === this.seat);
  }

  /**
   * The chosen remark, if this is its moment and its seat's side.
   * @param {{index: number, seat: string}} shown
   */
  at({ index, seat }) {
    const remark = this.#chosen;
    return remark && index === this.#stopOf(remark) && seat === String(remark.seat)
      ? remark
      : undefined;
  }

  /** @param {Remark} remark */
  choose(remark) {
    this.#chosen = remark;
    if (this.seat !== null) this.seat = remark.seat;
    this.#look(remark.seat);
    return this.head.goTo(this.#stopOf(remark));
  }

  /**
   * Goes round from the last to the first.
   * @param {1 | -1} way
   */
  step(way) {
    const { listed, head } = this;
    const here = this.#chosen && this.#stopOf(this.#chosen) === head.index ? this.#chosen : null;
    const others = listed.filter((remark) => remark !== here);
    const remark =
      way > 0
        ? (others.find(({ seq }) => seq > head.seq) ?? listed.at(0))
        : (others.findLast(({ seq }) => seq <= head.seq) ?? listed.at(-1));
    return remark && this.choose(remark);
  }

  close() {
    this.#chosen = undefined;
    return this.head.refresh();
  }

  /**
   * The moment just before its move.
   * @param {Remark} remark
   */
  #stopOf({ seq }) {
    return Math.max(0, this.head.indexOf(seq) - 1);
  }
}
