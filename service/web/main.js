/** Opens the page that the address names. Links load a new page, so none has to clean up. */

import { currentPath } from "./api/root.js";
import { keepSignUpCode, learnSignUp } from "./api/sign-up.js";
import { installFaces } from "./cards/faces.js";
import { startNotices } from "./notices/start.js";
import { showFailure } from "./ui/failure.js";
import { fromFragment } from "./ui/fragment.js";
import { applyPreferences } from "./ui/preferences.js";
import { toast } from "./ui/toast.js";

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
const [, id, replay] = currentPath().match(/^\/games\/([^/]+)(\/replay)?/) ?? [];
const [, player] = currentPath().match(/^\/players\/([^/]+)/) ?? [];
const [, club] = currentPath().match(/^\/clubs\/([^/]+)/) ?? [];

// Any request may be refused, and a problem's message is fit for a player to read.
addEventListener("unhandledrejection", (event) => {
  if (event.reason?.name !== "Problem") return;
  event.preventDefault();
  toast(event.reason.message);
});
// A link that differs only in its fragment holds another secret or another moment.
addEventListener("hashchange", () => location.reload());
addEventListener("pageshow", (event) => event.persisted && location.reload());

installFaces();
applyPreferences();
try {
  await (await import("./ui/devices.js")).acceptDeviceLink();
  if (fromFragment("sign-up")) keepSignUpCode(fromFragment("sign-up"));
  learnSignUp();
  if (currentPath().startsWith("/account")) await (await import("./account/page.js")).open(root);
  else if (player) await (await import("./profile/page.js")).open(root, player);
  else if (club) await (await import("./club/page.js")).open(root, club);
  else if (!id) await (await import("./home/page.js")).open(root);
  else if (replay) await (await import("./replay/page.js")).open(root, id);
  else await (await import("./table/page.js")).open(root, id);
  startNotices(replay ? undefined : id);
} catch (error) {
  showFailure(root, error);
}
