/** A trip to an OpenID Connect issuer and back. Only the tab that set out knows the state, so no link can finish it. */
/** @import { Authorization, SignInProvider } from "../core/types.js" */
import { postWithoutKey } from "../core/api.js";
import { session } from "../core/session.js";
import { tabStorage } from "../core/storage.js";

/**
 * @typedef {object} Trip
 * @property {SignInProvider} provider
 * @property {"signIn" | "link" | "confirm"} purpose
 * @property {string} from The screen that it began on.
 * @property {string} [playerId] Who was signed in then.
 * @property {{code: string | null, id_token: string | null}} [answer] What the issuer sent back.
 * @typedef {Trip & Authorization} Attempt
 */

/** @returns {Attempt | null} */
export const storedAttempt = () => tabStorage.read("signIn");

/** @param {Attempt | null} attempt */
export const storeAttempt = (attempt) => tabStorage.write("signIn", attempt);

/** @type {(provider: SignInProvider, purpose: Trip["purpose"]) => Promise<void>} */
export async function leaveFor(provider, purpose) {
  /** @type {Authorization} */
  const begun = await postWithoutKey("/auth/oidc/authorize", { provider: provider.name });
  storeAttempt({ ...begun, provider, purpose, from: location.hash.slice(1), playerId: session.me?.id });
  location.assign(begun.url);
}

/** Move the issuer's answer out of the address, which stays in the browser's history. */
export function takeAnswer() {
  const answer = new URLSearchParams(location.search || location.hash.slice(1));
  const attempt = storedAttempt();
  const isExpected =
    attempt &&
    location.pathname === `/sign-in/${attempt.provider.name}` &&
    // Some issuers leave the state out of a refusal, which can do no harm.
    (answer.get("state") === attempt.state || answer.has("error"));
  if (isExpected) {
    const read = (/** @type {string} */ name) => (answer.has("error") ? null : answer.get(name));
    storeAttempt({ ...attempt, answer: { code: read("code"), id_token: read("id_token") } });
  }
  history.replaceState(null, "", isExpected ? "/#/sign-in" : "/#/sign-in/unexpected");
}

/** The proof that the routes take, or null if the issuer refused. A code is good once, so its ID token is kept. @param {Attempt} attempt */
export async function proofFrom(attempt) {
  const { answer, nonce, code_verifier } = attempt;
  const provider = attempt.provider.name;
  if (answer?.code && !answer.id_token) {
    const body = { provider, code: answer.code, nonce, code_verifier };
    answer.id_token = (await postWithoutKey("/auth/oidc/exchange", body)).id_token;
    storeAttempt(attempt);
  }
  return answer?.id_token ? { provider, id_token: answer.id_token, nonce } : null;
}
