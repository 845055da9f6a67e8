/** What this browser remembers. Where storage is blocked or full, it lasts as long as the page. */

import { ROOT } from "./root.js";

// Two sites under one host share its storage, and neither knows the other's tokens.
const PREFIX = `cardtable${ROOT}.`;

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/**
 * @param {string} name
 * @returns {any} null if nothing is remembered
 */
export function recall(name) {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    unsaved.set(name, value);
  }
}
