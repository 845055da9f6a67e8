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
 * @property {(view: View) => [heading: string, text: string][]} howToPlay
 *   This table's game, with its house rules. In the lobby the view has no board.
 * @property {[keys: string, does: string][]} keys
 * @property {(view: View) => string} status  Whose move it is, while a round is being played.
 * @property {(event: GameEvent) => boolean} isRoutine
 *   Whether one of the game's events is not worth a line. The server writes the lines.
 * @property {(view: View, log: GameEvent[]) => string} ending
 *   Who ended the round and how. `log` has its latest events, and may be empty.
 * @property {(view: View, seat: number) => Sum} sum  How a seat came by its score for the round.
 * @property {Guide} guide
 * @property {Coach} coach
 * @property {(root: HTMLElement, play: Play | null) => Show} createBoard
 *   Without `play`, as in a replay, the board has no controls and no clocks.
 */

/**
 * @typedef {object} Sum
 * @property {[what: string, points: number][]} parts  They add up to the score.
 * @property {Card[]} [cards]  Those that were left in the hand.
 */

/**
 * @typedef {object} Guide  A first round, on a prepared table. The learner has seat 0.
 * @property {Record<string, OptionValue>} options
 * @property {object} position
 * @property {{level: string, delay_ms: number}[]} bots
 * @property {GuideStep[]} steps
 *
 * @typedef {object} GuideStep  The first that is not done is shown.
 * @property {string | ((view: View) => string)} text  One or two short sentences.
 * @property {string | ((view: View) => string)} [points]  A selector for what it points at.
 * @property {(view: View) => boolean} [done]  Once true it stays true. Without it, there is a Next
 *   button, and a later step that is done passes this one too.
 */

/**
 * @typedef {object} Coach  For a move that a hint or a review suggests to the seat `view.you`.
 * @property {(root: HTMLElement, view: View, move: Move) => Parts} parts  Where it is on the board.
 * @property {(view: View, move: Move) => string} name  As an order, such as "Discard 7♣".
 * @property {(view: View, move: Move) => boolean} allows  Whether it can be made now.
 * @property {(view: View, move: Move) => unknown} situation
 *   What the advice rests on, as JSON data. Once that changes, the advice is out of date.
 *
 * @typedef {object} Parts  What is not on the board is left out.
 * @property {(Element | null | undefined)[]} press  Cards and buttons, the next to press first.
 * @property {Element | null} [target]  Where the card goes.
 */

/**
 * @callback Play  Makes a move. It resolves once the view has it, or rejects with a `Problem`, which
 *   the board shows with `callout`. While the page is offline it rejects at once, with status 0.
 * @param {Move} move
 * @param {{automatic?: boolean}} [how]  An undo goes back past the moves that were made for you.
 * @returns {Promise<void>}
 */

/**
 * @callback Show
 * @param {View} view  It has a board.
 * @param {GameEvent[]} events  What led here from the view before, or nothing after a jump.
 * @param {GameEvent[]} [log]  The round's latest events, less those undone. A replay gives none.
 * @param {Move | null} [advised]  Where a gesture could mean several moves, it means this one.
 * @returns {void}
 */

export {};
