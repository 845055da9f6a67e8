/** Opens the game of a notification that is tapped. It handles no request, and caches nothing. */

self.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(showPage(event.notification.data));
});

/** @param {string} path */
async function showPage(path) {
  const { clients } = /** @type {any} */ (self);
  /** @type {{url: string, focus: () => Promise<unknown>}[]} */
  const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find(({ url }) => new URL(url).pathname === path);
  await (tab ? tab.focus() : clients.openWindow(path));
}
