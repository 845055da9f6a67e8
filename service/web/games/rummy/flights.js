/**
 * Which cards an event moves, and between which places.
 * @import { Card, GameEvent } from "../../api/types.js"
 * @import { Flight } from "../../cards/travel.js"
 * @import { Hand } from "./hand.js"
 * @import { RummyView } from "./types.js"
 */

export const OWN_HAND = ".hand";
const MAIN = '[data-place="main"]';
const DISCARD = '[data-place="discard"]';

/**
 * @param {GameEvent[]} events
 * @param {RummyView} view  The view after them.
 * @param {Hand} hand  Your hand after them.
 * @returns {Flight[]}
 */
export function flightsOf(events, view, hand) {
  const fresh = hand.all.filter((held) => held.fresh);
  const arrived = view.seats.map(() => 0);

  /**
   * @param {number} seat
   * @param {Card} card
   */
  const leaving = (seat, card) =>
    seat === view.you
      ? `${OWN_HAND} [data-card="${card}"]`
      : `[data-seat="${seat}"] .held > :last-child`;

  /**
   * @param {string} from
   * @param {number} seat
   */
  function arriving(from, seat) {
    const nth = arrived[seat]++;
    const theirs = `[data-seat="${seat}"] .held > :nth-last-child(${nth + 1})`;
    return { from, to: seat === view.you ? `[data-id="${fresh[nth]?.id}"]` : theirs };
  }

  /**
   * @param {number} meld
   * @param {string} which
   */
  const onMeld = (meld, which) => `.meld[data-meld="${meld}"] .card:${which}`;

  return events.flatMap(({ type, seat, ...event }) => {
    switch (type) {
      case "drew":
        return arriving(MAIN, seat);
      case "extras_taken":
        return Array.from({ length: event.count }, () => arriving(MAIN, seat));
      case "discard_taken":
      case "bought":
        return arriving(DISCARD, seat);
      case "discarded":
        return { from: leaving(seat, event.card), to: `${DISCARD} .card` };
      case "laid_off": {
        const which = event.end === "low" ? "first-child" : "last-child";
        return { from: leaving(seat, event.card), to: onMeld(event.meld, which) };
      }
      case "swapped": {
        // A later event of the same batch may have taken the swap back.
        const index = view.board.melds[event.meld]?.cards.indexOf(event.card) ?? -1;
        const place = onMeld(event.meld, `nth-child(${index + 1})`);
        return [{ from: leaving(seat, event.card), to: place }, arriving(place, seat)];
      }
      case "went_down":
        return view.board.melds.flatMap(({ owner, cards }, meld) =>
          (owner === seat ? cards : []).map((card, index) => ({
            from: leaving(seat, card),
            to: onMeld(meld, `nth-child(${index + 1})`),
          })),
        );
      default:
        return [];
    }
  });
}
