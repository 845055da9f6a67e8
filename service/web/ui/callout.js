/** A short message beside the thing that it is about, such as why a card cannot go there. */

const SHOWN_MS = 3500;
const MARGIN = 8;

let timer = 0;

/**
 * It takes no input, and replaces the one before.
 * @param {Element | DOMRect} beside
 * @param {string} text
 */
export function callout(beside, text) {
  const element = /** @type {HTMLElement} */ (document.getElementById("callout"));
  const anchor = beside instanceof Element ? beside.getBoundingClientRect() : beside;
  element.textContent = text;
  element.style.left = "0";
  const { width, height } = element.getBoundingClientRect();
  const middle = anchor.left + anchor.width / 2 - width / 2;
  const above = anchor.top - height - MARGIN;
  const top = above >= MARGIN ? above : anchor.bottom + MARGIN;
  element.style.left = `${Math.max(MARGIN, Math.min(middle, innerWidth - width - MARGIN))}px`;
  element.style.top = `${Math.min(top, innerHeight - height - MARGIN)}px`;
  clearTimeout(timer);
  timer = setTimeout(dismissCallout, SHOWN_MS);
}

export function dismissCallout() {
  document.getElementById("callout")?.replaceChildren();
}
