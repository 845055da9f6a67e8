/**
 * Taking a replay elsewhere: a link, a file, or a new table.
 * @import { View } from "../api/types.js"
 */

import { post } from "../api/http.js";
import { currentPath, rooted } from "../api/root.js";
import { hasEnded } from "../api/stream.js";
import { button, shareable } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { linkTo } from "../ui/fragment.js";
import { requirePlayer } from "../ui/sign-up.js";
import { isOver } from "./rounds.js";

/**
 * @param {string} path
 * @param {View} latest
 * @param {View} shown
 * @param {Record<string, string>} moment  The fragment that leads back here.
 */
export function sharingOf(path, latest, shown, moment) {
  const over = isOver(latest, shown.round);
  const link = () => shareable("Link to this moment", linkTo(currentPath(), moment));
  async function fork() {
    if (!(await requirePlayer())) return;
    const seat = moment.seat ? Number(moment.seat) : null;
    location.assign(rooted(`/games/${(await post(`${path}/forks`, { at: shown.seq, seat })).id}`));
  }
  return h(
    "div.sharing",
    {},
    button("Link here", () => dialog("This moment", link)),
    button("Play from here", fork, {
      disabled: !over,
      "aria-describedby": over ? null : "why-not",
    }),
    hasEnded(latest) && h("a.button", { href: rooted(`${path}/export`), download: true }, "Export"),
    !over &&
      h(
        "p.hint",
        { id: "why-not" },
        `Round ${shown.round} is still being played. Once it is over, you can see all its cards and play from here.`,
      ),
  );
}
