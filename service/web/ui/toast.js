/** One short message at a time, above everything else and in nobody's way. */

import { spelled } from "../cards/names.js";

const SHOWN_MS = 3500;
let timer = 0;

/** @param {string} message  Card codes in it are shown with their suit signs. */
export function toast(message) {
  const element = /** @type {HTMLElement} */ (document.getElementById("toasts"));
  // Opening it anew lifts it above a dialog that was opened since.
  element.togglePopover?.(false);
  element.togglePopover?.(true);
  element.textContent = spelled(message);
  clearTimeout(timer);
  timer = setTimeout(() => element.replaceChildren(), SHOWN_MS + message.length * 20);
}
