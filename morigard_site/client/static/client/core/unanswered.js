/**
 * The last POST to each path that got no answer, so that sending it again can use the same key.
 * They are forgotten when the player leaves the screen: the same request made later is meant as a new one.
 */
import { tabStorage } from "./storage.js";

/** These fields are never written to storage. */
export const SECRETS = ["password", "new_password", "token", "confirmation", "id_token", "init_data"];

/** @typedef {{key: string, body: object}} Attempt */

/** @param {object} body */
const withoutSecrets = (body) => Object.fromEntries(Object.entries(body).filter(([name]) => !SECRETS.includes(name)));

/** @returns {Record<string, Attempt | undefined>} */
function attempts() {
  const stored = tabStorage.read("unanswered");
  return stored?.address === location.hash ? stored.attempts : {};
}

/** @param {string} path */
export const lastUnanswered = (path) => attempts()[path];

/** The key of this very request, if it was sent before and got no answer. @type {(path: string, body: object) => string | undefined} */
export function unansweredKey(path, body) {
  const attempt = lastUnanswered(path);
  return JSON.stringify(attempt?.body) === JSON.stringify(withoutSecrets(body)) ? attempt?.key : undefined;
}

/** With no attempt, forget the last one. @type {(path: string, attempt?: Attempt) => void} */
export function setUnanswered(path, attempt) {
  const kept = attempt && { key: attempt.key, body: withoutSecrets(attempt.body) };
  tabStorage.write("unanswered", { address: location.hash, attempts: { ...attempts(), [path]: kept } });
}

addEventListener("hashchange", ({ oldURL, newURL }) => oldURL !== newURL && tabStorage.write("unanswered", null));
