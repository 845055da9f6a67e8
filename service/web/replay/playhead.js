/**
 * Where the replay stands, and how it moves.
 * @import { GameEvent } from "../api/types.js"
 */

export const SPEEDS = [0.5, 1, 2, 4, 8, 16];
const SHORTEST_MS = 40;
const LONGEST_MS = 1200;
const ROUND_END_MS = 2500;

export class Playhead {
  index = 0;
  speed = 1;
  playing = false;
  #timer = 0;
  #runs = 0;

  /**
   * @param {GameEvent[]} events
   * @param {() => Promise<void>} show
   */
  constructor(events, show) {
    this.show = show;
    const numbered = events.filter((event) => "round" in event);
    /** The deal of each round: whatever a game calls it, the first event to name the round. */
    this.deals = numbered.filter((event, n) => event.round !== numbered[n - 1]?.round);
    /** The moments that can be shown: after each whole move, and at each end of a round. */
    this.stops = events
      .slice((this.deals.at(0)?.seq ?? events.length + 1) - 1)
      .filter((event) => !event.more || (event.type === "round_ended" && !event.last));
  }

  get seq() {
    return this.stops[this.index].seq;
  }

  /**
   * The first stop that includes an event.
   * @param {number} seq
   */
  indexOf(seq) {
    const index = this.stops.findIndex((stop) => stop.seq >= seq);
    return index < 0 ? this.stops.length - 1 : index;
  }

  /** @param {number} seq */
  seek(seq) {
    return this.goTo(this.indexOf(seq));
  }

  /** @param {number} index */
  goTo(index) {
    this.playing = false;
    this.index = Math.max(0, Math.min(index, this.stops.length - 1));
    return this.refresh();
  }

  /** @param {1 | -1} way */
  skipRound(way) {
    const starts = this.deals.map((deal) => this.indexOf(deal.seq));
    const next = starts.find((index) => index > this.index) ?? Infinity;
    return this.goTo(way > 0 ? next : (starts.findLast((index) => index < this.index) ?? 0));
  }

  toggle() {
    this.playing = !this.playing;
    if (this.playing && this.index === this.stops.length - 1) this.index = 0;
    return this.refresh();
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = speed;
    return this.refresh();
  }

  /** Shows this moment, and plays on from it if the replay is playing. */
  async refresh() {
    clearTimeout(this.#timer);
    const [now, next] = this.stops.slice(this.index, this.index + 2);
    if (!next) this.playing = false;
    const run = ++this.#runs;
    await this.show();
    if (run !== this.#runs || !this.playing) return;
    const gap = Date.parse(next.at) - Date.parse(now.at);
    const longest = now.type === "round_ended" ? ROUND_END_MS : LONGEST_MS;
    this.#timer = setTimeout(
      () => {
        this.index++;
        this.refresh();
      },
      Math.max(SHORTEST_MS, Math.min(gap, longest)) / this.speed,
    );
  }
}
