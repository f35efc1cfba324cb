/** @import { Me, Session } from "./types.js" */
import { get, post, tokenWatch } from "./api.js";
import { recall, remember, STORAGE_PREFIX } from "./storage.js";

/** Who is playing. `changes` dispatches `change`. */
export const session = {
  /** @type {Me | null} */
  me: null,
  /** @type {number | null} */
  balance: null,
  changes: new EventTarget(),
};

const changed = () => session.changes.dispatchEvent(new Event("change"));

export const signedIn = () => Boolean(recall("token"));

export async function refreshSession() {
  const [me, wallet] = await Promise.all([get("/me"), get("/wallet")]);
  Object.assign(session, { me, balance: wallet.balance });
  changed();
}

/** For the masthead's sake only: whatever fails here, the next thing that the player does will report. */
export const refreshQuietly = () => refreshSession().catch(() => {});

/** @param {Session} answer */
export async function beginSession({ token }) {
  remember("token", token);
  await refreshSession();
}

export function endSession() {
  remember("token", null);
  Object.assign(session, { me: null, balance: null });
  changed();
}

/** @type {Promise<void> | null} */
let entering = null;

/** Make sure that somebody is playing: a newcomer becomes a guest. */
export async function ensurePlayer() {
  if (session.me) return;
  entering ??= (signedIn() ? refreshSession() : post("/auth/guest").then(beginSession)).finally(() => {
    entering = null;
  });
  await entering;
}

tokenWatch.addEventListener("expired", endSession);
// Another tab has changed player. This one must not go on showing the old one's things.
addEventListener("storage", (event) => {
  if (event.key === `${STORAGE_PREFIX}token` && session.me) location.reload();
});
