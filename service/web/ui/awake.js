/** Keeping the screen on. Browsers offer this only over HTTPS, or on the server's own machine. */

let wanted = false;
/** @type {Promise<WakeLockSentinel | null> | null} */
let held = null;

/** @param {boolean} awake */
export function keepAwake(awake) {
  wanted = awake;
  if (awake && !document.hidden) {
    held ??= navigator.wakeLock?.request("screen").catch(() => null) ?? null;
  } else {
    void held?.then((lock) => lock?.release());
    held = null;
  }
}

// The browser ends the lock whenever the page is hidden.
addEventListener("visibilitychange", () => keepAwake(wanted));
