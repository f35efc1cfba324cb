/** @import { Challenge } from "../core/types.js" */
/** @import { ScreenContext } from "../core/client-types.js" */
import { ApiError, get, hasErrorCode, request } from "../core/api.js";
import { h, icon } from "../core/dom.js";
import { listen } from "../core/events.js";
import { go, reloadScreen } from "../core/router.js";
import { handPicker } from "../hands/picker.js";
import { common } from "../i18n/common.js";
import { words as lobbyWords } from "../i18n/lobby.js";
import { words } from "../i18n/players.js";
import { CLOSED, forgetChallenge } from "../match/challenges.js";
import { timeLeft } from "../match/clock.js";
import { termsLine } from "../match/names.js";
import { takeSeat } from "../match/start.js";
import { button, linkButton } from "../ui/controls.js";
import { notify } from "../ui/notices.js";
import { blockButton } from "./blocks.js";
import { playerLink } from "./link.js";

/** Where a challenge that is not open leads: to its match if it was accepted. @type {(id: string, error: unknown) => HTMLElement} */
function closed(id, error) {
  if (!hasErrorCode(error, "not_found", "seat_taken")) throw error;
  forgetChallenge(id);
  if (error instanceof ApiError && error.problem.match) {
    go(`/match/${id}`, { replace: true });
    return h("div");
  }
  return h(
    "section",
    "panel narrow centred",
    h("h1", "", words.gone),
    h("p", "", words.goneWhy),
    linkButton(common.places.play, "/play", "primary"),
  );
}

/** @param {ScreenContext} context */
export async function screen({ id, signal }) {
  /** @type {Challenge} */
  let challenge;
  try {
    challenge = await get(`/challenges/${id}`);
  } catch (error) {
    return closed(id, error);
  }
  const { host, mode, expires_at } = challenge;
  const picker = mode === "extended" ? await handPicker() : null;
  let answering = false;

  /** The event that this answer causes must not draw the screen again. @param {() => Promise<unknown>} send */
  const answer = (send) => async () => {
    answering = true;
    try {
      await send();
      forgetChallenge(id);
    } catch (error) {
      if (!hasErrorCode(error, "not_found")) throw error;
      reloadScreen();
    } finally {
      answering = false;
    }
  };
  // Once accepted, this screen leads straight to the match, so Back must skip it.
  const accept = () =>
    takeSeat(`/challenges/${id}/accept`, {}, { hand: picker?.hand(), mode, opponent: "invite" }, { replace: true });

  function leave() {
    go("/play", { replace: true });
    notify(words.declined);
  }

  listen(
    { onChallenge: (which, version) => which === id && version === CLOSED && !answering && reloadScreen() },
    signal,
  );
  return h(
    "section",
    "panel narrow centred way",
    icon("play"),
    h("h1", "", playerLink(host), lobbyWords.challenges),
    h("p", "quiet", termsLine(challenge)),
    h("p", "", words.toAnswer, " ", timeLeft(expires_at)),
    picker?.element,
    button(lobbyWords.accept, answer(accept), "primary large"),
    h(
      "div",
      "row",
      button(
        words.decline,
        answer(() => request("DELETE", `/challenges/${id}`).then(leave)),
        "small",
      ),
      blockButton(host, leave, "small"),
    ),
  );
}
