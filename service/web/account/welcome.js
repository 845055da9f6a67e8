/** What the home page shows of the account, or of the ways to get one. */

import { get } from "../api/http.js";
import { learnName, me, signedOutAs } from "../api/player.js";
import { rooted } from "../api/root.js";
import { signUpCode, signUpMode } from "../api/sign-up.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { CLOSED, signIn, TAKES_A_CODE } from "../ui/sign-up.js";

/** For the page's header. Another device may have changed the name, or signed this one out. */
export async function welcome() {
  const [mode] = await Promise.all([
    signUpMode(),
    me() && get("/v1/players/me").then(learnName, () => null),
  ]);
  const player = me();
  if (player) {
    const props = { href: rooted("/account"), title: "Your account" };
    return h("a.button", props, h("bdi", {}, player.name));
  }
  const former = signedOutAs();
  const notes = [
    former && [
      "This browser is no longer signed in as ",
      h("bdi", {}, former),
      ". Sign in with your recovery code, or with a link from another device.",
    ],
    mode === "closed" && CLOSED,
    mode === "code" && !signUpCode() && TAKES_A_CODE,
  ];
  return [
    button("Sign in", async () => (await signIn()) && location.reload()),
    notes.map((note) => note && h("p.account-note", {}, note)),
  ];
}
