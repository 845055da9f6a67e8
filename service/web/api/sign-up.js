/** The server's rule on who may sign up, and the code that links pass on to newcomers. */

import { get } from "./http.js";
import { recall, remember } from "./storage.js";

/** @typedef {"open" | "code" | "closed"} SignUpMode */

/** @type {Promise<SignUpMode> | undefined} */
let mode;

/** Asks the server, which tells a player the present code. It never rejects. */
export function learnSignUp() {
  mode = get("/v1/sign-up").then(
    (policy) => {
      if (policy.code || policy.mode !== "code") keepSignUpCode(policy.code ?? null);
      return policy.mode;
    },
    // Signing up then meets the server's own refusal, if there is one.
    () => "open",
  );
  return /** @type {Promise<SignUpMode>} */ (mode);
}

export function signUpMode() {
  return mode ?? learnSignUp();
}

/** @returns {string | null} */
export function signUpCode() {
  return recall("sign-up");
}

/** @param {string | null} code */
export function keepSignUpCode(code) {
  if (code !== signUpCode()) remember("sign-up", code);
}
