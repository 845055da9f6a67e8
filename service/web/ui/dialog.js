/**
 * Modal dialogs.
 * @import { Child } from "./dom.js"
 */

import { button, tool } from "./controls.js";
import { h, render } from "./dom.js";

/**
 * @param {string} title
 * @param {(close: () => void) => Child} content
 * @returns {Promise<void>} once it has closed
 */
export function dialog(title, content) {
  const element = document.body.appendChild(document.createElement("dialog"));
  const close = () => element.close();
  element.ariaLabel = title;
  element.onmousedown = (event) => {
    if (event.target === element) close();
  };
  const heading = h("header", {}, h("h2", {}, title), tool("close", "Close", close));
  render(element, h("div.panel", {}, heading, content(close)));
  element.showModal();
  return new Promise((resolve) => {
    element.onclose = () => resolve(element.remove());
  });
}

/**
 * A dialog around one form.
 * @param {string} title
 * @param {Child} fields
 * @param {string} action  What the button that submits it says.
 * @returns {Promise<FormData | null>} null if it was dismissed
 */
export async function ask(title, fields, action) {
  /** @type {FormData | null} */
  let answer = null;
  await dialog(title, (close) => {
    /** @param {SubmitEvent & {target: HTMLFormElement}} event */
    function onsubmit(event) {
      event.preventDefault();
      answer = new FormData(event.target);
      close();
    }
    const buttons = [button("Cancel", close), h("button.button.primary", {}, action)];
    return h("form.stack", { onsubmit }, fields, h("div.actions", {}, buttons));
  });
  return answer;
}
