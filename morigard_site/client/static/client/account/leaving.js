/** A guest has no password, so a guest whom the browser leaves is lost. */
/** @import { Entry } from "../core/types.js" */
import { ApiError, get, getPage, hasErrorCode } from "../core/api.js";
import { h } from "../core/dom.js";
import { returningHere } from "../core/return-address.js";
import { words } from "../i18n/account.js";
import { confirmed } from "../ui/dialog.js";

/** The guest whom the player has agreed to leave, so that a mistyped password does not bring the question back. */
let agreedId = "";

/** Whether the player has anything that a new guest would not have. */
async function hasProgress() {
  const paths = ["/wallet/entries?limit=2", "/boosters?set=all&limit=1", "/matches?limit=1"];
  const [entries, boosters, matches] = (await Promise.all(paths.map(getPage))).map((page) => page.results);
  return (
    entries.some((/** @type {Entry} */ { reason }) => reason !== "welcome") || boosters.length + matches.length > 0
  );
}

/** Asks, if the player is a guest who has anything to lose. */
export async function mayLeavePlayer() {
  try {
    const { id, is_guest } = await get("/me");
    if (!is_guest || id === agreedId || !(await hasProgress())) return true;
    const signUp = h("a", { href: `#${returningHere("/signup")}` }, words.signUpFirst);
    if (!(await confirmed(words.leaveAsk, [words.leaveMeans, h("br"), signUp], words.leaveGuest))) return false;
    agreedId = id;
  } catch (error) {
    if (error instanceof ApiError && error.code === "banned")
      return (await import("./banned.js")).mayLeaveBanned(error.problem);
    if (!hasErrorCode(error, "unauthenticated")) throw error;
  }
  return true;
}
