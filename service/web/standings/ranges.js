/** The quick choices of dates, by this device's calendar. */

/** @typedef {{from: string, to: string}} Dates  As YYYY-MM-DD, or empty for no bound. */

/**
 * A month or a day that is out of range rolls over.
 * @param {number} year
 * @param {number} month  From 0.
 * @param {number} date
 */
function day(year, month, date) {
  return new Date(Date.UTC(year, month, date)).toISOString().slice(0, 10);
}

/** @returns {Record<string, Dates>} By their labels. */
export function quickRanges(now = new Date()) {
  const [year, month, date] = [now.getFullYear(), now.getMonth(), now.getDate()];
  return {
    "All time": { from: "", to: "" },
    "Last 7 days": { from: day(year, month, date - 6), to: day(year, month, date) },
    "This month": { from: day(year, month, 1), to: day(year, month + 1, 0) },
    "Last month": { from: day(year, month - 1, 1), to: day(year, month, 0) },
    "This year": { from: day(year, 0, 1), to: day(year, 11, 31) },
    "Last year": { from: day(year - 1, 0, 1), to: day(year - 1, 11, 31) },
  };
}
