/** Runs before the first screen, when an issuer or Telegram has opened the game. */
/** @import { Identities } from "../core/types.js" */
import { get, hasErrorCode } from "../core/api.js";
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

export async function arrive() {
  if (location.pathname !== "/") return takeAnswer();
  // A banned player's screens tell of the ban themselves.
  await arriveFromTelegram().catch((error) => (signedIn() && hasErrorCode(error, "banned")) || showError(error));
}
