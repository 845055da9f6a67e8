/** The server's time, so that a countdown is right on a device whose own clock is not. */

/** @type {number | null} */
let lead = null;
const MOST_TRAVEL_MS = 5000;

/**
 * An answer's time is always a little old, so the largest lead seen is the truest. A far
 * smaller one means that a clock was set.
 * @param {string | null | undefined} timestamp
 */
export function learnTime(timestamp) {
  const seen = Date.parse(timestamp ?? "") - Date.now();
  if (Number.isNaN(seen)) return;
  if (lead === null || seen > lead || seen < lead - MOST_TRAVEL_MS) lead = seen;
}

/** Unix milliseconds. */
export function serverNow() {
  return Date.now() + (lead ?? 0);
}

/** @param {string} timestamp */
export function millisecondsUntil(timestamp) {
  return Date.parse(timestamp) - serverNow();
}
