/**
 * The games that this app can show, by their names in the API.
 * @import { Game } from "./game.js"
 */

import { Problem } from "../api/http.js";

/** @type {Record<string, () => Promise<{game: Game}>>} */
const GAMES = {
  nertz: () => import("./nertz/game.js"),
  rummy: () => import("./rummy/game.js"),
};

/** @param {string} name */
export function hasBoard(name) {
  return Object.hasOwn(GAMES, name);
}

/** @param {string} name */
export async function loadGame(name) {
  if (!hasBoard(name)) throw new Problem(501, { detail: `This app has no board for ${name}.` });
  const { game } = await GAMES[name]();
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet" });
  await new Promise((done) => {
    document.head.append(
      Object.assign(link, { href: game.stylesheet, onload: done, onerror: done }),
    );
  });
  return game;
}
