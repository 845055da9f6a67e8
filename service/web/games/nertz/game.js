/** @import { Game } from "../game.js" */

import { createBoard } from "./board.js";
import { coach } from "./coach.js";
import { guide } from "./guide.js";
import { howToPlay, KEYS } from "./help.js";
import { ending, status, sum } from "./words.js";

/** @type {Game} */
export const game = {
  stylesheet: new URL("board.css", import.meta.url),
  emblem: ["AS", "2S", "3S", "QH", "JC"],
  quickTable: { seats: 4, options: {} },
  howToPlay,
  keys: KEYS,
  status,
  isRoutine: () => false,
  ending,
  sum,
  guide,
  coach,
  createBoard,
};
