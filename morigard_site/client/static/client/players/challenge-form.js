/** @import { Mode } from "../core/types.js" */
/** @import { Terms } from "../match/terms.js" */
import { ApiError } from "../core/api.js";
import { h } from "../core/dom.js";
import { returningHere } from "../core/return-address.js";
import { go } from "../core/router.js";
import { session } from "../core/session.js";
import { handPicker } from "../hands/picker.js";
import { common } from "../i18n/common.js";
import { words as lobbyWords } from "../i18n/lobby.js";
import { words as matchWords } from "../i18n/match.js";
import { words } from "../i18n/players.js";
import { takeSeat } from "../match/start.js";
import { lastTerms, turnTimes } from "../match/terms.js";
import { checkbox, dropdown, linkButton, radioGroup } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { field, form } from "../ui/form.js";

function askToSignUp() {
  const links = [
    linkButton(common.signUp, returningHere("/signup"), "primary"),
    linkButton(common.logIn, returningHere("/login")),
  ];
  openDialog(words.challengeTitle, "centred", h("p", "", words.signUpToChallenge), h("div", "row", links));
}

/** @param {unknown} error */
function toEarlierChallenge(error) {
  if (!(error instanceof ApiError && error.code === "already_challenged")) throw error;
  go(`/match/${error.problem.match}`);
}

/** Ask for the terms, and send the challenge. @type {(name?: string, terms?: Terms) => Promise<void>} */
export async function openChallengeForm(name = "", initial = lastTerms()) {
  if (session.me?.is_guest ?? true) return askToSignUp();
  const [terms, picker] = [{ ...initial }, await handPicker()];
  const hand = h("div", { hidden: terms.mode !== "extended" }, picker.element);
  /** @param {keyof Terms} term */
  const set = (term) => (/** @type {string | boolean} */ value) => {
    Object.assign(terms, { [term]: value });
    hand.hidden = terms.mode !== "extended";
  };

  /** @param {Record<string, string>} values */
  function send({ username }) {
    const { format, open_hands } = terms;
    const mode = /** @type {Mode} */ (terms.mode);
    return takeSeat(
      "/challenges",
      { username, mode, format, open_hands, turn_seconds: Number(terms.turn_seconds) },
      { hand: mode === "extended" ? picker.hand() : undefined, mode, opponent: "invite", fresh: true },
    ).catch(toEarlierChallenge);
  }

  const fields = [
    field(words.theirName, "username", { value: name, autofocus: !name, autocomplete: "off", autocapitalize: "none" }),
    radioGroup(lobbyWords.mode, common.modes, terms.mode, set("mode")),
    hand,
    radioGroup(words.format, matchWords.formats, terms.format, set("format")),
    checkbox(matchWords.openHands, terms.open_hands, set("open_hands")),
    dropdown(lobbyWords.turnTime, turnTimes(), terms.turn_seconds, set("turn_seconds")),
  ];
  openDialog(words.challengeTitle, "", h("small", "", words.friendly), form(fields, words.send, send));
}
