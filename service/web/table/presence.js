/**
 * Who is online at a live table, and how many watch it.
 * @import { Live } from "./live.js"
 */

import { me } from "../api/player.js";
import { hasEnded } from "../api/stream.js";
import { showOnline } from "../ui/seats.js";

/**
 * @param {Live} live
 * @param {() => void} seatsChanged  Called when the seats must be drawn again.
 * @returns {() => string | false} How many others watch, in words.
 */
export function followPresence(live, seatsChanged) {
  let spectators = 0;
  let known = "";
  live.onBeside("presence", (/** @type {{online?: string[], spectators: number}} */ presence) => {
    const { online } = presence;
    // Whoever is not told who is online is one of the spectators.
    spectators = presence.spectators - (online ? 0 : 1);
    showOnline(online ?? null, me()?.id, hasEnded(live.view));
    if (known === String(online)) return live.changed(null);
    known = String(online);
    seatsChanged();
  });
  return () => {
    const inside = live.view.you !== null || live.view.host === me()?.id;
    const others = spectators === 1 ? " other" : " others";
    return live.connected && spectators > 0 && `${spectators}${inside ? "" : others} watching`;
  };
}
