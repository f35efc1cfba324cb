/** Tokens that this browser has stopped using. Each is stored until the server has ended it, so logging out works offline. */
import { API_ROOT } from "./api.js";
import { readStored, writeStored } from "./storage.js";

const RETRY_MS = 30_000;
let timer = 0;

/** @returns {string[]} */
const pending = () => readStored("revocations") ?? [];

/** @param {string} token */
async function sendRevocation(token) {
  const init = { method: "POST", headers: { Authorization: `Bearer ${token}` }, keepalive: true };
  const response = await fetch(`${API_ROOT}/auth/logout`, init).catch(() => null);
  // 401 and 403 mean that the token has ended already.
  if (!response || ![204, 401, 403].includes(response.status)) return;
  const others = pending().filter((other) => other !== token);
  writeStored("revocations", others.length ? others : null);
}

async function sendPending() {
  await Promise.all(pending().map(sendRevocation));
  clearTimeout(timer);
  if (pending().length) timer = setTimeout(sendPending, RETRY_MS);
}

/** @param {string} token */
export function revoke(token) {
  writeStored("revocations", [...pending(), token]);
  sendPending();
}

addEventListener("online", sendPending);
sendPending();
