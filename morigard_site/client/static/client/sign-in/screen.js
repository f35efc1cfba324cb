/** Finishes what the player went to an issuer for. A reload carries on from the step that it had reached. */
/** @import { ScreenContext } from "../core/client-types.js" */
/** @import { Child } from "../core/dom.js" */
/** @import { Attempt } from "./attempt.js" */
import { ApiError } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { go, reloadScreen } from "../core/router.js";
import { refreshQuietly, session, signedIn } from "../core/session.js";
import { common } from "../i18n/common.js";
import { words } from "../i18n/sign-in.js";
import { button, linkButton } from "../ui/controls.js";
import { errorMessage, notify } from "../ui/notices.js";
import { proofFrom, storeAttempt, storedAttempt } from "./attempt.js";
import { confirmBy, loadWaysIn } from "./confirming.js";
import { linkForm } from "./linking.js";
import { announceSignIn, signInWith } from "./providers.js";

/** @type {(why: string, from: string, canRetry?: boolean) => Child[]} */
const failure = (why, from, canRetry = false) => [
  h("h1", "", words.notFinished),
  h("p", { role: "alert" }, why),
  h("div", "row", canRetry && button(common.tryAgain, reloadScreen, "primary"), linkButton(words.back, from)),
];

/** What to show, or nothing if the player has been sent on. @type {(attempt: Attempt, signal: AbortSignal) => Promise<Child[]>} */
async function finish(attempt, signal) {
  const { provider, purpose, from } = attempt;
  const [proof] = await Promise.all([proofFrom(attempt), signedIn() && refreshQuietly()]);
  const before = session.me;
  if (!proof) return failure(words.declined(provider.title), from);
  // A guest who was upgraded by a request whose answer was lost still has the same id.
  if (before?.id !== attempt.playerId && (before || purpose !== "signIn")) return failure(words.otherPlayer, from);
  if (purpose === "link") {
    const form = linkForm(await loadWaysIn(), provider.title, proof);
    return [
      h("h1", "", words.link(provider.title)),
      form,
      h("div", "row", h("a", { href: `#${from}` }, common.cancel)),
    ];
  }
  if (purpose === "confirm") {
    await confirmBy(proof);
    storeAttempt(null);
    if (!signal.aborted) go(from, { replace: true });
    notify(words.confirmed);
    return [];
  }
  const isIn = await signInWith("/auth/oidc", proof);
  storeAttempt(null);
  if (!isIn) return failure(words.unchanged, from);
  if (!signal.aborted) go(new URLSearchParams(from.split("?")[1]).get("next") || "/play", { replace: true });
  announceSignIn(before);
  return [];
}

/** @param {ScreenContext} context */
export async function screen({ id, signal }) {
  const attempt = storedAttempt();
  const section = h("section", "panel narrow");
  if (id) fill(section, ...failure(words.notBegunHere, signedIn() ? "/account" : "/login"));
  else if (!attempt?.answer) go("/play", { replace: true });
  else {
    fill(section, h("h1", "", words.signingIn));
    finish(attempt, signal)
      .catch((error) => failure(errorMessage(error), attempt.from, error instanceof ApiError && error.temporary))
      .then((content) => content.length && fill(section, ...content));
  }
  return section;
}
