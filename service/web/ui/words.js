/** Small turns of English. */

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * A length of time, in the largest unit that is exact.
 * @param {number} seconds
 */
export function duration(seconds) {
  /** @type {[string, number][]} */
  const units = [
    ["day", 86_400],
    ["hour", 3600],
    ["minute", 60],
  ];
  const [unit, length] = units.find(([, n]) => seconds > 0 && seconds % n === 0) ?? ["second", 1];
  return counted(seconds / length, unit);
}

/** @param {number} number */
export function signed(number) {
  return String(number).replace("-", "−");
}
