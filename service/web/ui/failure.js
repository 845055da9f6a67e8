/** The page that stands in for one that cannot be shown. */

import { Problem } from "../api/http.js";
import { rooted } from "../api/root.js";
import { h, render } from "./dom.js";

/**
 * @param {HTMLElement} root
 * @param {unknown} error
 */
export function showFailure(root, error) {
  if (!(error instanceof Problem)) reportError(error);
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
