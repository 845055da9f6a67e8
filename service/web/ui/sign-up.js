/** Becoming a player, which takes a name, or coming back as one with a recovery code. */

import { Problem, post } from "../api/http.js";
import { become, me } from "../api/player.js";
import { keepSignUpCode, learnSignUp, signUpCode, signUpMode } from "../api/sign-up.js";
import { button } from "./controls.js";
import { thisDevice } from "./devices.js";
import { ask } from "./dialog.js";
import { h } from "./dom.js";
import { codeField, nameField, submitForm } from "./form-dialog.js";

export const CLOSED =
  "This server takes no new players. Whoever runs it can make you an account. You can still watch.";
export const TAKES_A_CODE =
  "New players need this server’s sign-up code. It is in any invite link from someone who plays here.";

/** This browser's player, after asking for a name if it has none. Null if none was given. */
export async function requirePlayer() {
  if (me()) return me();
  const mode = await signUpMode();
  const returning =
    mode === "closed"
      ? await ask("Sign-up is closed", h("p", {}, CLOSED), "I have a recovery code")
      : await signUp(mode === "code" && !signUpCode());
  if (returning) await signIn();
  return me();
}

/**
 * @param {boolean} askForCode
 * @returns {Promise<boolean>} whether they would rather sign in
 */
async function signUp(askForCode) {
  let returning = false;
  /** @param {() => void} close */
  function fields(close) {
    function instead() {
      returning = true;
      close();
    }
    return [
      nameField(),
      h("p.hint", {}, "It is shown to the others at the table."),
      askForCode && [codeField("Sign-up code", false), h("p.hint", {}, TAKES_A_CODE)],
      button("I have a recovery code", instead, { class: "quiet" }),
    ];
  }
  await submitForm("Who is playing?", fields, "Continue", async (typed) => {
    const code = typed.code ?? signUpCode() ?? undefined;
    try {
      become(await post("/v1/players", { name: typed.name, code, label: thisDevice() }, null));
    } catch (error) {
      askForCode ||= error instanceof Problem && Boolean(error.code?.includes("sign_up_code"));
      throw error;
    }
    keepSignUpCode(code ?? null);
  });
  return returning;
}

/** Resolves to whether this browser now speaks for the code's player. */
export function signIn() {
  const fields = () => [
    codeField("Recovery code"),
    h(
      "p.hint",
      {},
      "This signs your other devices out. To stay signed in on one that you still have, open ",
      "your account there and choose Add a device.",
    ),
  ];
  return submitForm("Sign in", fields, "Sign in", async ({ code }) => {
    become(await post("/v1/recoveries", { code, label: thisDevice() }, null));
    await learnSignUp();
  });
}
