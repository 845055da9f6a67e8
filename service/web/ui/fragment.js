/** The part of the address after `#`. Secrets go there, because browsers never send it. */

import { currentPath, rooted } from "../api/root.js";
import { signUpCode } from "../api/sign-up.js";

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

/**
 * A link that asks someone in. Where signing up takes a code, it carries that too.
 * @param {string} path
 * @param {Record<string, string>} values
 */
export function invitingLinkTo(path, values) {
  const code = signUpCode();
  return linkTo(path, code ? { ...values, "sign-up": code } : values);
}

/** @param {Record<string, string>} values */
export function setFragment(values) {
  history.replaceState(null, "", linkTo(currentPath(), values));
}
