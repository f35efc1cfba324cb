/** Who the browser is signed in as. No other module changes that. */
/** @import { Me, Problem, Session } from "./types.js" */
import { common } from "../i18n/common.js";
import { confirmed } from "../ui/dialog.js";
import { ApiError, get, postWithoutKey, request, tokenEvents } from "./api.js";
import { h } from "./dom.js";
import { returningHere } from "./return-address.js";
import { revoke } from "./revocations.js";
import { readStored, removeStored, tabStorage, writeStored } from "./storage.js";

/** @typedef {keyof typeof common.endings} Ending */

const DAY_MS = 86_400_000;

/**
 * `changes` dispatches `change` whenever `me` or `balance` is set. After the token has changed it also dispatches
 * `switch`, whose `detail.elsewhere` says whether another tab changed it.
 */
export const session = {
  /** @type {Me | null} */
  me: null,
  /** @type {number | null} */
  balance: null,
  changes: new EventTarget(),
};

/** @type {(me: Me | null, balance: number | null) => void} */
function setPlayer(me, balance) {
  Object.assign(session, { me, balance });
  session.changes.dispatchEvent(new Event("change"));
}

export const signedIn = () => Boolean(readStored("token"));

/** Why the last session ended, if no other has begun since. @returns {Ending | null} */
export const sessionEnding = () => (signedIn() ? null : readStored("ending"));

/** @returns {Promise<void>} */
export async function refreshSession() {
  const token = readStored("token");
  const [me, wallet] = await Promise.all([get("/me"), get("/wallet")]);
  if (token !== readStored("token")) return refreshSession(); // these answers are about the previous player
  writeStored("guest", me.is_guest);
  setPlayer(me, wallet.balance);
}

/** Only updates the masthead, so errors are ignored: the player's next request will report them. */
export const refreshQuietly = () => refreshSession().catch(() => {});

let balanceRequests = 0;

/** The same for the balance alone. */
export async function refreshBalance() {
  const [token, number] = [readStored("token"), ++balanceRequests];
  const wallet = await get("/wallet").catch(() => null);
  const isCurrent = token === readStored("token") && number === balanceRequests;
  if (wallet && isCurrent && wallet.balance !== session.balance) setPlayer(session.me, wallet.balance);
}

/** The token that `session` describes. */
let followedToken = readStored("token");

/** Bring this tab up to date, if the stored token has changed. @param {boolean} elsewhere */
async function followToken(elsewhere) {
  if (followedToken === readStored("token")) return;
  followedToken = readStored("token");
  if (followedToken) await refreshSession().catch(() => setPlayer(null, null));
  else setPlayer(null, null);
  session.changes.dispatchEvent(new CustomEvent("switch", { detail: { elsewhere } }));
}

/** @type {(token: string | null, ending: Ending | null) => Promise<void>} */
function setToken(token, ending) {
  tabStorage.write("confirmation", null);
  // The token is written last, because other tabs read the rest when it changes.
  for (const [name, value] of Object.entries({ ending, guest: null, erasing: null, token })) writeStored(name, value);
  return followToken(false);
}

/**
 * Sign in with the session that `authenticate` gets. False if the player chose to stay a guest instead, or
 * has been shown that the account is banned.
 * @param {() => Promise<Session>} authenticate
 * @param {{keepsGuest?: boolean, mayKeepGuest?: boolean}} options Signing up keeps the guest, so the player is asked
 * nothing. A provider's sign-in keeps the guest only if its account is new here, so the question follows the answer.
 */
export async function beginSession(authenticate, { keepsGuest = false, mayKeepGuest = false } = {}) {
  const mayLeave = async () => !signedIn() || (await import("../account/leaving.js")).mayLeavePlayer();
  if (!keepsGuest && !mayKeepGuest && !(await mayLeave())) return false;
  const { token } = await authenticate().catch(async (error) => {
    if (!(error instanceof ApiError && error.problem.data_token)) throw error;
    (await import("../account/banned.js")).showBan(error.problem);
    return { token: null };
  });
  if (!token) return false;
  // A guest who was kept is no longer a guest, and is asked nothing.
  if (mayKeepGuest && !(await mayLeave())) {
    revoke(token);
    return false;
  }
  const previous = readStored("token");
  const followed = setToken(token, null);
  // The previous token would stay valid, and be listed as an unknown device.
  if (previous && previous !== token) revoke(previous);
  await followed;
  return true;
}

/** Log out. It needs no connection. */
export function endSession() {
  const token = readStored("token");
  setToken(null, "loggedOut");
  if (token) revoke(token);
}

/** @param {object} confirmation The password or what stands in for it, unless the player is a guest. */
export async function eraseAccount(confirmation) {
  // If the answer is lost, this note explains why the server then knows nothing of the token.
  writeStored("erasing", Date.now());
  await request("DELETE", "/me", confirmation);
  forgetErasedAccount();
}

function forgetErasedAccount() {
  for (const start of ["pledges", "seenMatches", "lastHand", `draft ${session.me?.id ?? ""}`]) removeStored(start);
  setToken(null, "erased");
}

/** @param {Problem} problem */
function onTokenRefused({ token_ended }) {
  if (!token_ended && Date.now() - readStored("erasing") < DAY_MS) forgetErasedAccount();
  else setToken(null, readStored("guest") ? "guestExpired" : "expired");
}

/** @type {Promise<void> | null} */
let pendingGuest = null;

/** Create a guest account, unless somebody is signed in. */
export function beginAsGuest() {
  async function begin() {
    if (!signedIn()) {
      const { token } = await postWithoutKey("/auth/guest", {});
      // Another tab may have signed in meanwhile.
      if (!signedIn()) await setToken(token, null);
    }
    if (!session.me) await refreshSession();
  }
  pendingGuest ??= begin().finally(() => {
    pendingGuest = null;
  });
  return pendingGuest;
}

export const signInNeeded = () =>
  new ApiError({ status: 401, code: "unauthenticated", detail: common.endings[sessionEnding() ?? "expired"].text });

/** Load the session for a button that starts a game. A player whose session has ended is asked before becoming a guest. */
export async function ensurePlayer() {
  const ending = sessionEnding();
  if (ending) {
    const logIn = h("a", { href: `#${returningHere("/login")}` }, common.logIn);
    const detail = [common.endings[ending].text, h("br"), logIn];
    if (!(await confirmed(common.newGuestAsk, detail, common.playAsGuest))) throw signInNeeded();
  }
  await beginAsGuest();
}

tokenEvents.addEventListener("expired", (event) => onTokenRefused(/** @type {CustomEvent} */ (event).detail));
tokenEvents.addEventListener("banned", () => session.me && setPlayer(null, null));
// A page that comes back from the browser's history has missed the storage events.
for (const type of ["storage", "pageshow"]) addEventListener(type, () => followToken(true));
