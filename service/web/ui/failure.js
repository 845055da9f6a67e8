/** The page that stands in for one that cannot be shown. */

import { Problem } from "../api/http.js";
import { become } from "../api/player.js";
import { rooted } from "../api/root.js";
import { button, primary } from "./controls.js";
import { ask } from "./dialog.js";
import { h, render } from "./dom.js";

/**
 * @param {HTMLElement} root
 * @param {unknown} error
 */
export function showFailure(root, error) {
  if (!(error instanceof Problem)) reportError(error);
  if (error instanceof Problem && error.code === "account_suspended") {
    return showSuspension(root, error.message);
  }
  const missing = error instanceof Problem && error.status === 404;
  render(
    root,
    h(
      "main.panel.failure",
      {},
      h("h1", {}, missing ? "No such table" : "This page cannot be shown"),
      h("p", {}, error instanceof Problem ? error.message : "Reloading it may help."),
      h("a.button.primary", { href: rooted("/") }, "All games"),
    ),
  );
}

/**
 * The token is kept, since it works again once the suspension is lifted.
 * @param {HTMLElement} root
 * @param {string} message
 */
function showSuspension(root, message) {
  async function signOut() {
    const warning = "Getting back in will take your recovery code, or another device.";
    if (!(await ask("Sign out?", h("p", {}, warning), "Sign out"))) return;
    become(null);
    location.reload();
  }
  render(
    root,
    h(
      "main.panel.failure",
      {},
      h("h1", {}, "Account suspended"),
      h("p", {}, message),
      primary("Try again", () => location.reload()),
      button("Sign out", signOut),
    ),
  );
}
