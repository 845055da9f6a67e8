/** The parts of the API's answers that this app reads. `openapi.yaml` describes all of them. */

/**
 * @typedef {string} Card  Rank then suit, such as `TH`, or `JK` for a joker.
 * @typedef {boolean | number | string | null} OptionValue
 * @typedef {{type: string} & Record<string, any>} Move
 * @typedef {{id: string, name: string, label: string, bot: boolean, level?: string, account: "person" | "bot" | null}} Occupant
 * @typedef {{kind: string, at: string}} Deadline
 */

/**
 * @typedef {object} Seat
 * @property {number} seat
 * @property {Occupant[]} players
 * @property {number[]} scores
 * @property {number} total
 * @property {boolean} stand_in
 */

/**
 * @typedef {object} Summary  A game in a list.
 * @property {string} id
 * @property {string} game
 * @property {"lobby" | "playing" | "break" | "finished" | "abandoned"} status
 * @property {number} round
 * @property {string} created_at  Only in a list.
 * @property {Record<string, OptionValue> & {contracts?: Required<Round>[], points?: Points}} options
 *   Only a view has `contracts` and `points`, and only at a table with house rules.
 * @property {number} max_seats
 * @property {boolean} prepared
 * @property {Seat[]} seats
 * @property {string} host
 * @property {number[]} winners
 */

/**
 * @template [Board=any]
 * @typedef {Summary & {
 *   seq: number,
 *   round_result: string | null,
 *   seed_hash: string,
 *   host_claim: {player: string, at: string} | null,
 *   former_hosts: string[],
 *   held_seats: {seat: number, player: string, name: string}[],
 *   invitations: {player: string, name: string}[],
 *   club: string | null,
 *   host_sees_hands: boolean,
 *   hints_allowed: boolean,
 *   patience_seconds: number,
 *   invite_needed: boolean,
 *   closed: boolean,
 *   closed_by_operator?: boolean,
 *   imported?: boolean,
 *   paused: boolean,
 *   pause_reason: string | null,
 *   undo: Undo | null,
 *   rematch: string | null,
 *   you: number | null,
 *   waiting_for: number[],
 *   deadline: Deadline | null,
 *   board: Board,
 *   legal_moves: Move[],
 *   invite?: string,
 * }} View
 */

/**
 * @typedef {object} Envelope  What every event has. Its other fields depend on its type.
 * @property {number} seq
 * @property {string} at
 * @property {string} type
 * @property {string} command
 * @property {string} [text]  A sentence, if it was read with `text=true`.
 * @property {boolean} more  The next event belongs to the same command.
 * @property {{kind: string, seat: number | null, player: string | null}} by
 *
 * @typedef {Envelope & Record<string, any>} GameEvent
 * @typedef {{seq: number, event: GameEvent, view: View, reverted_by?: number | null}} Frame
 */

/**
 * @typedef {object} Undo
 * @property {number} id
 * @property {"open" | "applied" | "rejected" | "lapsed"} status
 * @property {number} round
 * @property {number} seat
 * @property {string | null} reason
 * @property {number} to_seq
 * @property {string} asked_at
 * @property {{seat: number | null, approve: boolean, bot: boolean}[]} votes
 * @property {number[]} reverted
 * @property {{seat: number, count: number, cards?: Card[]}[]} exposed
 */

/**
 * @typedef {object} Remark
 * @property {number} seq
 * @property {number} round
 * @property {number} seat
 * @property {"slip" | "blunder"} grade
 * @property {Move} better  It was legal just before `seq`.
 * @property {string} text
 */

/**
 * @typedef {object} Option
 * @property {string} name
 * @property {string} label
 * @property {"integer" | "seconds" | "boolean" | "choice"} type
 * @property {OptionValue} default
 * @property {string} description
 * @property {"printed" | "house"} origin
 * @property {number | null} minimum
 * @property {number | null} maximum
 * @property {(number | string)[] | null} choices
 * @property {boolean} nullable
 * @property {string[] | null} [choice_labels]
 * @property {string | null} [null_label]
 */

/**
 * @typedef {object} Round  An entry of the option `contracts`.
 * @property {number[]} [sets]  The fewest cards of each.
 * @property {number[]} [runs]
 * @property {number} [deal]
 * @property {boolean} [all_out]
 * @property {number | null} [buys]  Null is no limit. Left out, the table's.
 *
 * @typedef {Record<string, number>} Points  By rank.
 * @typedef {Record<string, any>} Options  Any of a table's options, by name.
 * @typedef {{name: string, label: string, summary: string, options: Options}} Preset
 */

/**
 * @typedef {object} StructuredOption
 * @property {string} name
 * @property {string} label
 * @property {any} default
 * @property {Record<string, any>} schema  JSON Schema.
 * @property {Preset[]} presets
 */

/**
 * @typedef {object} GameRules
 * @property {string} game
 * @property {string} title
 * @property {string} summary
 * @property {boolean} real_time
 * @property {boolean} lowest_wins
 * @property {number} min_seats
 * @property {number} max_seats
 * @property {Option[]} options
 * @property {StructuredOption[]} structured_options
 * @property {{level: string}[]} bots
 *
 * @typedef {{games: GameRules[], table_options: Option[]}} Rules
 */

/**
 * @typedef {{id: string, name: string, label: string}} ClubMember
 *
 * @typedef {object} Club
 * @property {string} id
 * @property {string} name
 * @property {string} owner
 * @property {ClubMember[]} members
 * @property {Record<string, Options>} options  By game.
 * @property {string} [invite]  For the owner.
 */

/**
 * @typedef {object} Audit
 * @property {boolean} ok
 * @property {number} seq
 * @property {string} [failed]
 * @property {string} [seed]
 * @property {string} [final_hash]
 * @property {{name: string, ok: boolean}[]} [checks]
 */

export {};
