/** @import { Me, Session } from "./types.js" */
import { get, post, tokenEvents } from "./api.js";
import { readStored, STORAGE_PREFIX, writeStored } from "./storage.js";

/** Who is playing. `changes` dispatches `change`. */
export const session = {
  /** @type {Me | null} */
  me: null,
  /** @type {number | null} */
  balance: null,
  changes: new EventTarget(),
};

const changed = () => session.changes.dispatchEvent(new Event("change"));

export const signedIn = () => Boolean(readStored("token"));

export async function refreshSession() {
  const [me, wallet] = await Promise.all([get("/me"), get("/wallet")]);
  Object.assign(session, { me, balance: wallet.balance });
  changed();
}

/** Only updates the masthead, so errors are ignored: the player's next request will report them. */
export const refreshQuietly = () => refreshSession().catch(() => {});

/** @param {Session} answer */
export async function beginSession({ token }) {
  writeStored("token", token);
  await refreshSession();
}

export function endSession() {
  writeStored("token", null);
  Object.assign(session, { me: null, balance: null });
  changed();
}

/** @type {Promise<void> | null} */
let pendingLogin = null;

/** Load the session, creating a guest account if there is no token. */
export async function ensurePlayer() {
  if (session.me) return;
  pendingLogin ??= (signedIn() ? refreshSession() : post("/auth/guest").then(beginSession)).finally(() => {
    pendingLogin = null;
  });
  await pendingLogin;
}

tokenEvents.addEventListener("expired", endSession);
// Another tab has switched players, so reload to stop showing the previous player's data.
addEventListener("storage", (event) => {
  if (event.key === `${STORAGE_PREFIX}token` && session.me) location.reload();
});
