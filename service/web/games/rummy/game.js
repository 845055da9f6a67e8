/** @import { Game } from "../game.js" */

import { createBoard } from "./board.js";
import { coach } from "./coach.js";
import { guide } from "./guide.js";
import { howToPlay, KEYS } from "./help.js";
import { isRoutine } from "./news.js";
import { ending, sum } from "./results.js";
import { status } from "./words.js";

/** @type {Game} */
export const game = {
  stylesheet: new URL("board.css", import.meta.url),
  emblem: ["9D", "TD", "JK", "QD", "KD"],
  quickTable: { seats: 4, options: { turn_seconds: null, buy_seconds: 8 } },
  howToPlay,
  keys: KEYS,
  status,
  isRoutine,
  ending,
  sum,
  guide,
  coach,
  createBoard,
};
