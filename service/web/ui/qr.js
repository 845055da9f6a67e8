/**
 * A link as a QR code (ISO/IEC 18004: bytes, level L, mask 0). It is made here, so that the secret
 * in a link's fragment never leaves the browser.
 */

import { h } from "./dom.js";

/** For versions 1 to 15: the number of blocks, and of check bytes in each. */
const BLOCKS = [1, 1, 1, 1, 1, 2, 2, 2, 2, 4, 4, 4, 4, 4, 6];
const CHECK_BYTES = [7, 10, 15, 20, 26, 18, 20, 24, 30, 18, 20, 24, 26, 30, 22];
const FORMAT_BITS = 0b111011111000100;
const MARGIN = 4;

/** @typedef {(boolean | null)[][]} Grid  By row. True is dark, and null still free. */

/**
 * Nothing for a link of over 520 bytes.
 * @param {string} label
 * @param {string} url
 */
export function qrCode(label, url) {
  const grid = qrGrid(url);
  if (!grid) return null;
  const side = grid.length + 2 * MARGIN;
  const squares = grid.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x + MARGIN} ${y + MARGIN}h1v1h-1z` : "")),
  );
  return h(
    "svg.qr-code",
    { viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": label },
    h("rect", { width: side, height: side, fill: "#fff" }),
    h("path", { d: squares.join(""), fill: "#000", "shape-rendering": "crispEdges" }),
  );
}

/** @param {string} text */
export function qrGrid(text) {
  const bytes = [...new TextEncoder().encode(text)];
  for (let version = 1; version <= BLOCKS.length; version++) {
    const grid = patterns(version);
    const free = freePlaces(grid);
    const [blocks, checks] = [BLOCKS[version - 1], CHECK_BYTES[version - 1]];
    const data = padded(bytes, version, (free.length >> 3) - blocks * checks);
    if (!data) continue;
    const stream = interleaved(data, blocks, checks);
    free.forEach(([x, y], n) => {
      grid[y][x] = bit(stream[n >> 3] ?? 0, 7 - (n % 8)) !== ((x + y) % 2 === 0);
    });
    return grid;
  }
  return null;
}

/**
 * All that does not depend on the text.
 * @param {number} version
 */
function patterns(version) {
  const size = 17 + 4 * version;
  /** @type {Grid} */
  const grid = range(size).map(() => Array(size).fill(null));
  /** @type {(x: number, y: number, dark: boolean[]) => void} From the centre outwards. */
  const rings = (x, y, dark) =>
    grid.forEach((row, r) => {
      for (const c of range(size))
        row[c] = dark[Math.max(Math.abs(c - x), Math.abs(r - y))] ?? row[c];
    });

  const finder = [true, true, false, true, false];
  rings(3, 3, finder);
  rings(size - 4, 3, finder);
  rings(3, size - 4, finder);
  const gaps = version === 1 ? 0 : Math.floor(version / 7) + 1;
  const step = 2 * Math.ceil((size - 13) / (2 * gaps));
  const centres = [6, ...range(gaps).map((n) => size - 7 - n * step)];
  for (const x of centres) {
    for (const y of centres) if (grid[y][x] === null) rings(x, y, [true, false, true]);
  }
  for (const n of range(size)) {
    grid[6][n] ??= n % 2 === 0;
    grid[n][6] ??= n % 2 === 0;
  }
  for (const n of range(15)) {
    const dark = bit(FORMAT_BITS, n);
    grid[n < 6 ? n : n < 8 ? n + 1 : size - 15 + n][8] = dark;
    grid[8][n < 8 ? size - 1 - n : n === 8 ? 7 : 14 - n] = dark;
  }
  grid[size - 8][8] = true;
  const check = range(12).reduce((rest) => (rest << 1) ^ ((rest >> 11) * 0x1f25), version);
  for (const n of range(version < 7 ? 0 : 18)) {
    const [along, across] = [size - 11 + (n % 3), Math.floor(n / 3)];
    grid[along][across] = grid[across][along] = bit((version << 12) | check, n);
  }
  return grid;
}

/**
 * In the order of filling: up and down pairs of columns, from the right.
 * @param {Grid} grid
 */
function freePlaces(grid) {
  const rows = range(grid.length);
  const columns = rows.filter((x) => x !== 6).reverse();
  return range(columns.length / 2)
    .flatMap((pair) =>
      (pair % 2 ? rows : rows.toReversed()).flatMap((y) =>
        columns.slice(2 * pair, 2 * pair + 2).map((x) => [x, y]),
      ),
    )
    .filter(([x, y]) => grid[y][x] === null);
}

/**
 * The mode, the length, the bytes and filling. Null if they do not fit.
 * @param {number[]} bytes
 * @param {number} version
 * @param {number} room
 */
function padded(bytes, version, room) {
  const length = version < 10 ? [bytes.length] : [bytes.length >> 8, bytes.length];
  // The mode takes half a byte, so all that follows is shifted by as much.
  const whole = [0b0100, ...length, ...bytes];
  const data = whole.map((byte, n) => ((byte << 4) & 0xf0) | (((whole[n + 1] ?? 0) >> 4) & 0x0f));
  if (data.length > room) return null;
  return [...data, ...range(room - data.length).map((n) => (n % 2 ? 0x11 : 0xec))];
}

/**
 * @param {number[]} data
 * @param {number} count
 * @param {number} checks
 */
function interleaved(data, count, checks) {
  const rest = [...data];
  const blocks = range(count).map((n) => rest.splice(0, Math.floor(rest.length / (count - n))));
  /** @param {number[][]} rows */
  const byColumn = (rows) =>
    range(rows[count - 1].length).flatMap((n) => rows.flatMap((row) => row.slice(n, n + 1)));
  return [...byColumn(blocks), ...byColumn(blocks.map((block) => reedSolomon(block, checks)))];
}

/**
 * @param {number[]} block
 * @param {number} count
 */
function reedSolomon(block, count) {
  let generator = [1];
  for (let root = 1; generator.length <= count; root = times(root, 2)) {
    generator = [...generator, 0].map((each, n) => each ^ times(generator[n - 1] ?? 0, root));
  }
  return block.reduce(
    (rest, byte) =>
      rest.map((_, n) => (rest[n + 1] ?? 0) ^ times(generator[n + 1], byte ^ rest[0])),
    Array(count).fill(0),
  );
}

/**
 * In the field of 256 elements.
 * @param {number} a
 * @param {number} b
 */
function times(a, b) {
  return range(8).reduce(
    (sum, n) => (sum << 1) ^ ((sum >> 7) * 0x11d) ^ (bit(b, 7 - n) ? a : 0),
    0,
  );
}

/**
 * @param {number} value
 * @param {number} place
 */
function bit(value, place) {
  return ((value >> place) & 1) === 1;
}

/** @param {number} length */
function range(length) {
  return [...Array(length).keys()];
}
