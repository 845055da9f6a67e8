// The main workload's game on boardgame.io: the same piles, the same secrets, and a flip.
// Usage: node server.cjs PORT [POSTGRES_URL]
const { ActivePlayers } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");
const { PostgresStore } = require("bgio-postgres");

/** @typedef {{nertz: string[], work: string[][], stock: string[], waste: string[]}} Layout */
/** @typedef {{layouts: Layout[], foundations: string[][]}} Board */

const DECK = [..."SHDC"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));

/**
 * @param {string[]} deck
 * @returns {Layout}
 */
function laidOut(deck) {
  const work = deck.slice(13, 17).map((card) => [card]);
  return { nertz: deck.slice(0, 13), work, stock: deck.slice(17), waste: [] };
}

/** @param {{G: Board, playerID: string}} context */
function flip({ G, playerID }) {
  const layout = G.layouts[Number(playerID)];
  if (layout.stock.length > 0) {
    layout.waste.push(...layout.stock.splice(-3).reverse());
  } else {
    layout.stock = layout.waste.splice(0).reverse();
  }
}

/** @param {{G: Board}} context */
function playerView({ G }) {
  const layouts = G.layouts.map(({ nertz, work, stock, waste }) => ({
    nertz_count: nertz.length,
    nertz_top: nertz.at(-1) ?? null,
    work,
    stock_count: stock.length,
    waste_count: waste.length,
    waste_top: waste.at(-1) ?? null,
    played: 0,
    stuck: false,
  }));
  return { layouts, foundations: G.foundations };
}

const nertz = {
  name: "nertz",
  disableUndo: true,
  /** @param {{ctx: {numPlayers: number}, random: {Shuffle: (cards: string[]) => string[]}}} context */
  setup: ({ ctx, random }) => ({
    layouts: Array.from({ length: ctx.numPlayers }, () => laidOut(random.Shuffle(DECK))),
    foundations: [],
  }),
  turn: { activePlayers: ActivePlayers.ALL },
  moves: { flip: { move: flip, client: false, ignoreStaleStateID: true } },
  playerView,
};

const [port, postgres] = process.argv.slice(2);
const db = postgres ? new PostgresStore(postgres, { logging: false }) : undefined;
const server = Server({ games: [nertz], origins: [], db });
// The port is handed on to Node's `listen`, which also takes a host in this form.
server.run({ port: { host: "127.0.0.1", port: Number(port) } });
