/** The outlines on a card. Ranks are strokes and not type, so they look alike on every device. */

/**
 * Each fits a box of 20 by 20 around the origin.
 * @type {Record<string, string>}
 */
export const SUIT_SHAPES = {
  S: "M0-10.5C3-5.5 9-2.5 9 2.5 9 7 3 8.5.8 4.5 1 7.5 2 9 3.5 10.5h-7C-2 9-1 7.5-.8 4.5-3 8.5-9 7-9 2.5-9-2.5-3-5.5 0-10.5Z",
  H: "M0 10C-3 5-9.5 1-9.5-4.2-9.5-10.5-1.5-11.5 0-5 1.5-11.5 9.5-10.5 9.5-4.2 9.5 1 3 5 0 10Z",
  D: "M0-10.8Q3.6-4.8 8.4 0 3.6 4.8 0 10.8-3.6 4.8-8.4 0-3.6-4.8 0-10.8Z",
  C: "M-2.3-1.6A4.6 4.6 0 1 1 2.3-1.6 4.6 4.6 0 1 1 .9 3.6C1 7 2 9 3.5 10.5h-7C-2 9-1 7-.9 3.6A4.6 4.6 0 1 1-2.3-1.6Z",
};

/**
 * Each fits a box of 20 by 28 from the origin.
 * @type {Record<string, string>}
 */
export const RANK_SHAPES = {
  A: "M1 28L10 0l9 28M4.5 19.5h11",
  2: "M2 7C2-2 18-2.5 18 7 18 15 3 18 2 28h16",
  3: "M3 0h14L9 11C21 10 21 28 10 28 6 28 3 26 2 23",
  4: "M14 28V0L1 20h18",
  5: "M17 0H4L3 13C9 8 18 11 18 19 18 30 4 30 2 23",
  6: "M15 1C7-2 2 6 2 18 2 31 18 31 18 19 18 8 3 9 2 18",
  7: "M2 0h16C12 9 9 18 8 28",
  8: "M10 12.5C1 12 1 0 10 0S19 12 10 12.5C-1 13-1 28 10 28S21 13 10 12.5Z",
  9: "M5 27C13 30 18 22 18 10 18-3 2-3 2 9 2 20 17 19 18 10",
  T: "M-1 0v28M8 7C8-2 21-2 21 7v14C21 30 8 30 8 21Z",
  J: "M9 0h10M15 0v20C15 31 2 30 2 21",
  Q: "M1.5 9C1.5-3 18.5-3 18.5 9v10C18.5 31 1.5 31 1.5 19ZM11 20l9 10",
  K: "M3 0v28M18 0L3 17M8.5 11.5L19 28",
};

export const STAR = "M0-10L2.6-3.4 9.8-3 4.2 1.6 6 8.6 0 4.7-6 8.6-4.2 1.6-9.8-3-2.6-3.4Z";

/**
 * The pips of each number, as columns from -1 to 1 and rows from -1 to 1.
 * @type {Record<string, number[][]>}
 */
export const PIPS = {
  2: centre(-1, 1),
  3: centre(-1, 0, 1),
  4: sides(-1, 1),
  5: [...sides(-1, 1), ...centre(0)],
  6: sides(-1, 0, 1),
  7: [...sides(-1, 0, 1), ...centre(-0.5)],
  8: [...sides(-1, 0, 1), ...centre(-0.5, 0.5)],
  9: [...sides(-1, -1 / 3, 1 / 3, 1), ...centre(0)],
  T: [...sides(-1, -1 / 3, 1 / 3, 1), ...centre(-2 / 3, 2 / 3)],
};

/** @param {number[]} rows */
function centre(...rows) {
  return rows.map((row) => [0, row]);
}

/** @param {number[]} rows */
function sides(...rows) {
  return rows.flatMap((row) => [-1, 1].map((column) => [column, row]));
}
