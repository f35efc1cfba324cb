/** Runs before the first screen, when an issuer or Telegram has opened the game. */
/** @import { Identities } from "../core/types.js" */
import { ApiError, get, hasErrorCode } from "../core/api.js";
import { returningHere } from "../core/return-address.js";
import { refreshSession, signedIn } from "../core/session.js";
import { showError } from "../ui/notices.js";
import { takeAnswer } from "./attempt.js";
import { offeredProviders, signInWithTelegram } from "./providers.js";
import { initData, takeLaunchParameters, telegramUser, tellTelegram } from "./telegram.js";

/** Whether the player who is signed in has this very Telegram account. */
async function isSignedInAlready() {
  try {
    /** @type {[Identities, void]} */
    const [{ results }] = await Promise.all([get("/me/identities"), refreshSession()]);
    return results.some(({ provider, subject }) => provider === "telegram" && subject === telegramUser().id);
  } catch (error) {
    if (hasErrorCode(error, "unauthenticated") && !signedIn()) return false;
    throw error;
  }
}

async function arriveFromTelegram() {
  takeLaunchParameters();
  tellTelegram("web_app_ready");
  tellTelegram("web_app_expand");
  // Dragging a card down would close the game.
  tellTelegram("web_app_setup_swipe_behavior", { allow_vertical_swipe: false });
  if (!initData() || !(await offeredProviders()).some(({ name }) => name === "telegram")) return;
  if (!(signedIn() && (await isSignedInAlready()))) await signInWithTelegram();
}

/** @param {unknown} error */
function showFailure(error) {
  if (signedIn() && hasErrorCode(error, "banned")) return; // that player's screens tell of the ban themselves
  // The log-in form has the button to try again. Most other screens would make the player a new guest.
  if (!signedIn() && error instanceof ApiError && error.temporary)
    history.replaceState(null, "", `#${returningHere("/login")}`);
  showError(error);
}

export async function arrive() {
  if (location.pathname !== "/") return takeAnswer();
  await arriveFromTelegram().catch(showFailure);
}
