/** The browser's own notifications, for a player who has asked for them and is not looking. */

import { rooted } from "../api/root.js";
import { recall, remember } from "../api/storage.js";
import { button } from "../ui/controls.js";
import { h, region, render } from "../ui/dom.js";

/** @type {Map<string, Notification>} */
const shown = new Map();

function isOn() {
  return isOffered() && Notification.permission === "granted" && Boolean(recall("prefers.alerts"));
}

/** Browsers keep notifications for HTTPS and `localhost`. */
function isOffered() {
  return isSecureContext && "Notification" in window;
}

/** The button that turns them on and off. Only its press ever asks the browser for permission. */
export function alertSwitch() {
  if (!isOffered()) return null;
  const place = region("alert-switch stack");
  let refused = false;
  async function toggle() {
    const wanted = !isOn();
    refused = wanted && (await Notification.requestPermission()) !== "granted";
    remember("prefers.alerts", wanted && !refused);
    draw();
  }
  function draw() {
    render(
      place,
      button(isOn() ? "Stop notifying me" : "Notify me of my turn", toggle, { key: "switch" }),
      refused && h("p.hint", {}, "The browser did not allow it. Its site settings can."),
    );
  }
  draw();
  return place;
}

/**
 * Keeps track, for all tabs, of the game that the player has before their eyes.
 * @param {string | undefined} game  This tab's.
 */
export function trackLooking(game) {
  /** @param {boolean} looking */
  function note(looking) {
    if (!game) return;
    if (looking) shown.get(game)?.close();
    if (looking || recall("looking") === game) remember("looking", looking ? game : null);
  }
  addEventListener("visibilitychange", () => note(!document.hidden));
  addEventListener("pagehide", () => note(false));
  note(!document.hidden);
}

/**
 * Tabs that show the same one replace each other's, as they share its tag.
 * @param {string} game
 * @param {string} text
 */
export async function alertOf(game, text) {
  if (!isOn() || recall("looking") === game) return;
  const url = rooted(`/games/${game}`);
  const options = { tag: game, icon: rooted("/static/icons/192.png"), data: url };
  try {
    // One that merely replaced the last would make no sound.
    shown.get(game)?.close();
    const notification = new Notification(text, options);
    shown.set(game, notification);
    notification.onclick = () => {
      notification.close();
      if (location.pathname === url) focus();
      else open(url, `cardtable-${game}`);
    };
  } catch {
    await throughWorker(text, options).catch(() => null);
  }
}

/**
 * Phones show a notification only through a service worker.
 * @param {string} text
 * @param {NotificationOptions} options
 */
async function throughWorker(text, options) {
  const worker = await navigator.serviceWorker.register(rooted("/static/notices/worker.js"));
  const starting = worker.installing ?? worker.waiting;
  while (starting && !worker.active && starting.state !== "redundant") {
    await new Promise((done) => starting.addEventListener("statechange", done, { once: true }));
  }
  for (const old of await worker.getNotifications({ tag: options.tag })) old.close();
  await worker.showNotification(text, options);
}
