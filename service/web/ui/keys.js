/** Keyboard shortcuts that leave typing, dialogs and the focused control alone. */

/**
 * @param {(key: string, event: KeyboardEvent) => (() => unknown) | undefined} actionFor
 *   Gets a letter in lower case, a digit, or a name such as `ArrowLeft` or `Space`.
 */
export function shortcuts(actionFor) {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    if (document.querySelector("dialog[open]")) return;
    const target = /** @type {HTMLElement} */ (event.target);
    if (target.matches("input:not([type=range], [type=checkbox]), select, textarea")) return;
    const key = nameOf(event);
    const presses = key === "Space" || key === "Enter";
    if (presses && target.matches("button, a, summary, [type=checkbox]")) return;
    const act = actionFor(key, event);
    if (!act) return;
    event.preventDefault();
    act();
  });
}

/**
 * A digit is known by its place, since Shift turns it into another sign on each layout.
 * @param {KeyboardEvent} event
 */
function nameOf({ code, key }) {
  if (code.startsWith("Digit")) return code.slice(-1);
  if (key === " ") return "Space";
  return key.length === 1 ? key.toLowerCase() : key;
}
