/**
 * Sizes. Your hand takes the room that it needs, and the seats shrink into what is left.
 */

const EDGES = 16;
const WIDEST_HAND = 960;
/** The least of a card's width that shows in the hand. */
const THINNEST = 30;
/** A hand in mid-turn. Where so many do not fit one row, two are kept, so that no draw moves it. */
const USUAL_CARDS = 13;
const FEWEST_FOR_TWO_ROWS = 7;

/**
 * From the roomiest down: how a seat is set out, and the width of its cards. `compact` puts the
 * name beside the melds, and `tight` also closes up the middle of long melds.
 * @type {[string, number][]}
 */
const FITS = Object.entries({
  roomy: [56, 50, 44, 39, 35, 31],
  compact: [34, 30, 27, 24, 22],
  tight: [22, 20, 18, 16],
}).flatMap(([fit, widths]) =>
  widths.map((width) => /** @type {[string, number]} */ ([fit, width])),
);

/**
 * The CSS properties that set out a hand.
 * @param {{width: number, height: number}} board
 * @param {number} count
 */
export function handLayout({ width, height }, count) {
  const room = Math.min(width - EDGES, WIDEST_HAND);
  const card = Math.round(Math.max(52, Math.min(width * 0.16, height * 0.15, 108)));
  const most = Math.max(2, Math.floor((room - card) / THINNEST) + 1);
  const kept = most < USUAL_CARDS ? 2 : 1;
  const rows = Math.max(Math.ceil(count / most), count < FEWEST_FOR_TWO_ROWS ? 1 : kept);
  const across = Math.max(1, Math.ceil(count / rows));
  const step = Math.floor(Math.min(card * 0.8, (room - card) / Math.max(1, across - 1)));
  return { own: `${card}px`, step: `${step}px`, across, rows: Math.max(rows, kept) };
}

/**
 * Finds the roomiest fit at which every seat shows. If there is none, the seats scroll.
 * @param {HTMLElement} seats
 * @param {number} widest  The hand's cards, which those on the table stay well below.
 */
export function fitSeats(seats, widest) {
  const fits = FITS.filter(([, width]) => width <= widest * 0.7);
  /** @param {number} index */
  function shows(index) {
    seats.dataset.fit = fits[index][0];
    seats.style.setProperty("--card", `${fits[index][1]}px`);
    return seats.scrollHeight <= seats.clientHeight && seats.scrollWidth <= seats.clientWidth;
  }
  let [low, high] = [0, fits.length - 1];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (shows(middle)) high = middle;
    else low = middle + 1;
  }
  if (shows(low)) seats.removeAttribute("tabindex");
  else seats.tabIndex = 0;
}
