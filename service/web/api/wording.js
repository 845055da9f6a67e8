/** Refusals in a player's words, where the API's own are written for a programmer. */

const SIGNED_OUT = "This browser is no longer signed in. Sign in again on the home page.";
const BUSY = "The server is busy. Try again in a moment.";
const TOO_MANY_GUESSES = "Too many wrong codes were tried. Wait a minute, and try again.";
const TOO_LATE_TO_UNDO = "The game has moved on, and that move can no longer be taken back.";
const FAILED = "Something went wrong at the server. Try again, or tell whoever runs it.";

/** @type {Record<string, string>} */
const WORDS = {
  token_needed: SIGNED_OUT,
  bad_token: SIGNED_OUT,
  bad_ticket: "This link no longer works.",
  no_such_game: "There is no table at this address. It may have been deleted.",
  no_such_seq: "This game has no such moment.",
  no_such_seat: "That player is no longer at the table.",
  no_such_undo: "That undo is over.",
  undo_closed: "That undo is over.",
  invite_needed: "A seat here takes the table’s newest invite link. Ask a player for it.",
  seat_taken: "Someone else has just taken that seat.",
  seat_out_of_range: "That seat is gone.",
  seat_is_bot: "A bot already plays that seat.",
  stale_seq: "The game has moved on.",
  on_break: "This round is over.",
  not_on_break: "The next round has already been dealt.",
  undo_outside_round: TOO_LATE_TO_UNDO,
  undo_splits_command: TOO_LATE_TO_UNDO,
  undo_target_reverted: TOO_LATE_TO_UNDO,
  nothing_to_undo: "You have no move to take back in this round.",
  account_suspended: "Whoever runs this server has suspended your account. Ask them to lift it.",
  scope_too_narrow: "The link that signed this browser in does not allow that.",
  at_live_table: "You still sit at or host a table. Finish, leave or close it first.",
  recovery_code_needed: "This account has a recovery code by now. Reload the page.",
  wrong_sign_up_code: "That sign-up code is wrong, or has been changed.",
  no_such_club: "You are no longer in this club.",
  no_such_member: "That player is no longer in the club.",
  too_many_tokens: "You have signed in on too many devices.",
  too_many_streams: "Too many tables are open at once. Close some.",
  quota_used_up: "You have played all that one day allows. You can make tables again tomorrow.",
  rate_limited: BUSY,
  too_many_audits: BUSY,
  unavailable: BUSY,
  game_damaged: "This game’s record is damaged. Tell whoever runs the server.",
  internal_error: FAILED,
};

/**
 * @param {number} status
 * @param {{code?: string, detail?: string, field?: string}} problem
 */
export function inPlainWords(status, { code, detail, field }) {
  if (code === "rate_limited" && detail?.includes("wrong codes")) return TOO_MANY_GUESSES;
  if (code && Object.hasOwn(WORDS, code)) return WORDS[code];
  if (!detail)
    return status >= 502 ? "The server cannot be reached. Try again in a moment." : FAILED;
  if (status === 400 || status === 405 || code === "no_such_route") return FAILED;
  return field ? detail.replace(`${field}: `, "").replace(", or null", ", or left empty") : detail;
}
