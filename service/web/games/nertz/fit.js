/**
 * Shares the board out, in pixels. Your own piles come first, and keep their size and place all
 * round. The foundations come next, and the other seats shrink into what is left.
 */

/** These mirror the stylesheets. */
const GAP = 6;
const CARD_HEIGHT = 1.4;
const OWN = { sides: 12, edges: 15, header: 48, plainHeader: 22, caption: 18, pitch: 1.07 };
const RIVAL = { sides: 10, header: 27, chip: 22, pitch: 1.1, depth: 2.2, fanRow: 30, fanStep: 11 };
const SLOT_PITCH = 1.16;

const FINGER = 44;
const LARGEST = 104;
const LEGIBLE = 18;
/** In card widths: a pile from King to Ace with every rank showing. */
const FULL_DEPTH = 5;

/**
 * @typedef {object} Table
 * @property {number} piles  Work piles a seat.
 * @property {number} slots  Places for foundations.
 * @property {number} rivals
 * @property {boolean} seated
 * @property {boolean} controls
 * @property {boolean} open  The cards that lie face down in play are shown too.
 *
 * @typedef {object} Rivals
 * @property {"full" | "brief" | "chip"} detail  All piles, the top cards, or the Nertz count alone.
 * @property {number} columns
 * @property {number} card
 * @property {number} width  Of one seat.
 * @property {number} height  Of them all.
 */

/**
 * @param {number} boardWidth
 * @param {number} boardHeight
 * @param {Table} table
 */
export function fit(boardWidth, boardHeight, table) {
  const [width, height] = [boardWidth - 2 * GAP, boardHeight - 2 * GAP];
  const wide = table.seated && !table.open && width > 1.3 * height;
  /** `beside` gives your piles the whole height, and `split` puts the rivals across the top. */
  const shape = wide ? (height < 460 ? "beside" : "split") : "stacked";
  const own = table.seated ? ownSize(width, height, shape, table) : null;
  const middleWidth = own && wide ? width - own.width - GAP : width;
  const shared = height - GAP - (shape === "beside" ? 0 : (own?.height ?? 0) + GAP);
  const slot = own ? Math.min(own.card * 0.8, 60) : Math.min(56, height / 14, width / 13);
  const wanted = shape === "split" ? 0 : slotsHeight(middleWidth, table.slots, slot);
  const rivals = rivalsSize(shape === "beside" ? middleWidth : width, shared - wanted, table, own);
  const left = shape === "split" ? height - GAP - rivals.height : shared - rivals.height;
  const middleHeight = table.open ? Math.max(left, wanted) : left;
  const slots = slotsSize(middleWidth, middleHeight, table.slots, own?.card ?? LARGEST);
  return { shape, own, rivals, slots };
}

/**
 * On a narrow board the stock goes under the waste, and then both go under the Nertz pile.
 * @param {number} width
 * @param {number} height
 * @param {"stacked" | "beside" | "split"} shape
 * @param {Table} table
 */
function ownSize(width, height, shape, { piles, controls }) {
  const least = controls ? FINGER : LEGIBLE;
  const [cardShare, heightShare] = {
    stacked: [0.095, 0.54],
    split: [0.125, 0.74],
    beside: [0.17, 1],
  }[shape];
  const most = Math.max(least, Math.min(LARGEST, height * cardShare));
  /** @param {number} stack  How many of the three other piles share a column. */
  const across = (stack) => (piles + 4 - stack) * OWN.pitch;
  const narrowest = Math.ceil(across(2) * least) + OWN.sides;
  const room = shape === "stacked" ? width : Math.max(width * 0.56, narrowest);
  /** @param {number} stack */
  const widest = (stack) => (room - OWN.sides) / across(stack);
  const stack = widest(1) >= most ? 1 : widest(2) >= least ? 2 : 3;
  const card = Math.floor(Math.min(most, widest(stack)));
  const frame = OWN.edges + (controls ? OWN.header : OWN.plainHeader) + OWN.caption;
  const stacked = stack * (card * CARD_HEIGHT + OWN.caption) - OWN.caption;
  const depth = Math.max(stacked, Math.min(card * FULL_DEPTH, height * heightShare - frame));
  const roomy = Math.min(room, (across(stack) + 0.5) * card + OWN.sides);
  return { stack, card, depth: Math.floor(depth), width: roomy, height: frame + depth };
}

/**
 * The most detail that stays legible.
 * @param {number} width
 * @param {number} height
 * @param {Table} table
 * @param {{card: number} | null} own
 * @returns {Rivals}
 */
function rivalsSize(width, height, { rivals, piles, open }, own) {
  const most = own ? own.card * 0.7 : 84;
  const grids = upTo(rivals).map((columns) => {
    const rows = Math.ceil(rivals / columns);
    return { columns, rows, cell: Math.floor((width + GAP) / columns - GAP) };
  });
  /**
   * @param {"full" | "brief"} detail
   * @param {number} room
   * @param {number} largest
   */
  function best(detail, room, largest) {
    const across = detail === "full" ? (piles + 3.3) * RIVAL.pitch : 2.4 * RIVAL.pitch;
    const deep = detail === "full" ? RIVAL.depth : CARD_HEIGHT;
    const sizes = grids.map(({ columns, rows, cell }) => {
      const frame = RIVAL.header + GAP + (open ? fansHeight(cell) : 0);
      const byHeight = ((room + GAP) / rows - frame) / deep;
      const card = Math.floor(Math.min(largest, (cell - RIVAL.sides) / across, byHeight));
      const snug = open ? cell : Math.min(cell, Math.max(140, card * (across + 0.6) + RIVAL.sides));
      return { detail, columns, card, width: snug, height: rows * (frame + card * deep) - GAP };
    });
    // A name needs room too.
    const named = sizes.filter((size) => size.width >= 80 || size.columns === 1);
    return named.reduce((a, b) => ((b.card - a.card || a.height - b.height) > 0 ? b : a));
  }
  const full = best("full", height, most);
  if (full.card >= LEGIBLE) return full;
  // One who studies every card would rather scroll than lose some.
  if (open) return best("full", Number.POSITIVE_INFINITY, 28);
  const brief = best("brief", height, Math.min(most, 40));
  if (brief.card >= LEGIBLE) return brief;
  const chips = grids
    .filter(({ cell, columns }) => cell >= 76 || columns === 1)
    .map(({ columns, rows, cell }) => ({ columns, cell, tall: rows * (RIVAL.chip + GAP) - GAP }));
  const lowest = chips.reduce((a, b) => (b.tall < a.tall ? b : a));
  const { columns, cell, tall } = lowest;
  return { detail: "chip", columns, card: 0, width: Math.min(cell, 180), height: tall };
}

/**
 * The three fans of face-down cards in a replay, at their longest.
 * @param {number} width
 */
function fansHeight(width) {
  const inRow = Math.max(1, Math.floor((width - 66) / RIVAL.fanStep));
  return (Math.ceil(13 / inRow) + Math.ceil(37 / inRow) + 1) * RIVAL.fanRow;
}

/**
 * The height that the foundations would like, for cards of about this width.
 * @param {number} width
 * @param {number} slots
 * @param {number} card
 */
function slotsHeight(width, slots, card) {
  const inRow = Math.max(1, Math.round(width / (card * SLOT_PITCH)));
  return Math.ceil(slots / inRow) * card * (CARD_HEIGHT + SLOT_PITCH - 1);
}

/**
 * The grid that gives the foundations their largest cards.
 * @param {number} width
 * @param {number} height
 * @param {number} slots
 * @param {number} most
 */
function slotsSize(width, height, slots, most) {
  const grids = upTo(slots).map((rows) => {
    const columns = Math.ceil(slots / rows);
    const byHeight = height / rows / (CARD_HEIGHT + SLOT_PITCH - 1);
    const card = Math.floor(Math.min(most, width / columns / SLOT_PITCH, byHeight));
    // A full last row is worth a slightly smaller card, and a block is quicker to scan than a line.
    return {
      columns,
      card,
      worth: card * (slots % columns ? 0.92 : 1) - Math.abs(columns - 2 * rows) / 100,
    };
  });
  return grids.reduce((a, b) => (b.worth > a.worth ? b : a));
}

/** @param {number} count */
function upTo(count) {
  return Array.from({ length: count }, (_, index) => index + 1);
}
