/** The part of the address after `#`. Secrets go there, because browsers never send it. */

import { currentPath, rooted } from "../api/root.js";

/** @param {string} name */
export function fromFragment(name) {
  return new URLSearchParams(location.hash.slice(1)).get(name);
}

/**
 * @param {string} path
 * @param {Record<string, string>} values
 */
export function linkTo(path, values) {
  const fragment = String(new URLSearchParams(values));
  return `${location.origin}${rooted(path)}${fragment && "#"}${fragment}`;
}

/** @param {Record<string, string>} values */
export function setFragment(values) {
  history.replaceState(null, "", linkTo(currentPath(), values));
}
