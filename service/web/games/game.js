/**
 * All that the app knows about a game. A game is a folder that exports a `Game`, and a line in
 * `registry.js`.
 * @import { Card, GameEvent, Move, OptionValue, View } from "../api/types.js"
 */

/**
 * @typedef {object} Game
 * @property {URL} stylesheet
 * @property {Card[]} emblem  The cards that stand for it on the home page.
 * @property {{seats: number, options: Record<string, OptionValue>}} quickTable
 * @property {[heading: string, text: string][]} howToPlay
 * @property {[keys: string, does: string][]} keys
 * @property {Record<string, string>} endings  Each `round_result`, in words.
 * @property {(view: View) => string} status  Whose move it is, while a round is being played.
 * @property {(event: GameEvent, view: View) => string | null} describe
 *   One of the game's events in words, or null if it is not worth a line.
 * @property {(root: HTMLElement, play: Play | null) => Show} createBoard
 *   Without `play`, as in a replay, the board has no controls and no clocks.
 */

/**
 * @callback Play  Makes a move. It resolves once the move shows, or rejects with a `Problem`.
 * @param {Move} move
 * @returns {Promise<void>}
 */

/**
 * @callback Show
 * @param {View} view  It has a board.
 * @param {GameEvent[]} events  What led here from the view before, or nothing after a jump.
 * @returns {void}
 */

export {};
