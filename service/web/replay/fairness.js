/**
 * The fairness check: the server's audit, and this browser's own check of the seed.
 * @import { Audit, View } from "../api/types.js"
 */

import { h } from "../ui/dom.js";

/** @type {Record<string, string>} */
const CHECKS = {
  chain: "Each event is chained to the one before",
  seed: "The seed is the one promised before the deal",
  shuffles: "Every shuffle follows from the seed",
  cards: "No card appeared or vanished",
  decisions: "Every move follows the rules",
};

/**
 * @param {Audit} audit
 * @param {View} view
 */
export async function fairnessOf(audit, view) {
  const checks = audit.checks ?? (audit.failed ? [{ name: audit.failed, ok: false }] : []);
  const lines = checks.map(({ name, ok }) => ({ text: CHECKS[name] ?? name, ok }));
  // Browsers offer SHA-256 only on HTTPS and on this computer's own address.
  if (audit.seed && crypto.subtle) {
    const ok = (await sha256(audit.seed)) === view.seed_hash;
    lines.push({ text: "This browser hashed the seed, and compared it with the promise", ok });
  }
  const sound = audit.ok && lines.every(({ ok }) => ok);
  const hashes = { Promise: view.seed_hash, Seed: audit.seed, "Final hash": audit.final_hash };
  return h(
    "div.stack.fairness",
    {},
    h(
      "h2",
      {},
      sound ? `All ${audit.seq} events check out` : `A check fails at event ${audit.seq}`,
    ),
    h(
      "ul",
      {},
      lines.map(({ text, ok }) => h("li", { class: !ok && "warning" }, ok ? "✓ " : "✗ ", text)),
    ),
    Object.entries(hashes).map(
      ([name, hash]) => hash && h("p", {}, h("small", {}, name), h("code", {}, hash)),
    ),
    audit.seed
      ? h("p.hint", {}, "To check it without this server, export it and run cardtable verify.")
      : audit.ok && h("p.hint", {}, "The seed is shown once the game has ended."),
    view.imported &&
      h(
        "p.warning",
        {},
        "For an imported game, these checks show only that its file is consistent.",
      ),
    view.prepared && h("p.warning", {}, "The first deal was prepared, and not shuffled."),
  );
}

/** @param {string} text */
async function sha256(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
