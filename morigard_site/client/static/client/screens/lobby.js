/** @import { Mode } from "../core/types.js" */
/** @import { Child } from "../core/dom.js" */
/** @import { ScreenContext } from "../core/client-types.js" */
/** @import { Terms } from "../match/terms.js" */
import { ApiError, hasErrorCode } from "../core/api.js";
import { fill, h, icon } from "../core/dom.js";
import { session } from "../core/session.js";
import { writeStored } from "../core/storage.js";
import { queueHandPicker } from "../hands/picker.js";
import { common } from "../i18n/common.js";
import { words } from "../i18n/lobby.js";
import { words as matchWords } from "../i18n/match.js";
import { words as playerWords } from "../i18n/players.js";
import { words as stakesWords } from "../i18n/stakes.js";
import { currentMatches, isOnShortClock, matchChanges, reloadMatches } from "../match/current.js";
import { currentMatchList, historyTable } from "../match/lists.js";
import { startMatch } from "../match/start.js";
import { lastTerms, turnTimes } from "../match/terms.js";
import { openChallengeForm } from "../players/challenge-form.js";
import { button, checkbox, dropdown, heading, linkButton, panel, radioGroup } from "../ui/controls.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { inviteForm } from "./invite-form.js";

/** If the error says that the player is in a duel already, say so and offer the way to it. @param {unknown} error */
function offerOwnDuel(error) {
  if (!(error instanceof ApiError && error.code === "already_playing")) throw error;
  const toTable = linkButton(matchWords.toTable, `/match/${error.problem.match}`, "primary");
  openDialog(words.alreadyPlaying, "centred", h("p", "", words.finishFirst), toTable);
}

/** Call `then` whenever the player's ticket ends. @type {(then: () => void, signal: AbortSignal) => void} */
function onTicketEnd(then, signal) {
  const hasTicket = () => currentMatches().some(({ opponent, status }) => opponent === "queue" && status === "waiting");
  let had = hasTicket();
  function check() {
    if (had && !hasTicket()) then();
    had = hasTicket();
  }
  matchChanges.addEventListener("change", check, { signal });
}

/** @param {ScreenContext} context */
export async function screen({ query, signal }) {
  const [picker, history] = await Promise.all([
    queueHandPicker(query.get("hand")),
    historyTable(signal),
    reloadMatches(),
  ]);
  /** @type {Terms} */
  const terms = { ...lastTerms(), ...(query.has("hand") && { mode: "extended" }) };
  const modeDetail = h("div");
  const weakHand = h("p", "caution", stakesWords.dealtIsWeak);
  function showWeakHand() {
    weakHand.hidden = terms.mode !== "extended" || Boolean(picker.hand());
  }
  function showMode() {
    fill(modeDetail, terms.mode === "extended" ? picker.element : h("p", "quiet", words.basicMeans));
    showWeakHand();
  }
  picker.element.addEventListener("change", showWeakHand);
  const catchUp = () => picker.catchUp().then(showWeakHand);
  document.addEventListener("visibilitychange", () => document.hidden || catchUp(), { signal });
  onTicketEnd(catchUp, signal);
  /** @param {keyof Terms} name */
  const set = (name) => (/** @type {string | boolean} */ value) => {
    writeStored("terms", Object.assign(terms, { [name]: value }));
    if (name === "mode") showMode();
  };
  /** @param {{opponent: string} & Record<string, unknown>} body */
  const start = (body) =>
    startMatch(
      { mode: /** @type {Mode} */ (terms.mode), ...body },
      terms.mode === "extended" ? picker.hand() : undefined,
    );
  async function findOpponent() {
    const { secondClockAsk, secondClock, queueAnyway } = stakesWords;
    if (isOnShortClock() && !(await confirmed(secondClockAsk, secondClock, queueAnyway))) return;
    await start({ opponent: "queue", replace: true }).catch((error) => {
      if (hasErrorCode(error, "illegal_hand")) catchUp();
      offerOwnDuel(error);
    });
  }
  const friendly = () => ({ format: terms.format, open_hands: terms.open_hands });
  /** @type {(symbol: string, title: string, text: Child, ...controls: HTMLElement[]) => HTMLElement} */
  const opponentPanel = (symbol, title, text, ...controls) =>
    h("section", "panel way", icon(symbol), h("h2", "", title), h("p", "quiet", text), controls);

  showMode();
  return h(
    "div",
    "page",
    heading(words.title),
    currentMatchList(signal),
    h(
      "div",
      "panel terms",
      h("div", "stack", radioGroup(words.mode, common.modes, terms.mode, set("mode")), modeDetail),
      h(
        "div",
        "stack",
        radioGroup(words.format, matchWords.formats, terms.format, set("format")),
        checkbox(matchWords.openHands, terms.open_hands, set("open_hands")),
      ),
    ),
    h(
      "div",
      "columns",
      opponentPanel(
        "mechanics",
        words.bot,
        words.botMeans,
        radioGroup(words.level, words.levels, terms.level, set("level")),
        button(words.playBot, () => start({ opponent: "bot", level: terms.level, ...friendly() }), "primary"),
      ),
      opponentPanel(
        "letter",
        words.friend,
        [words.friendMeans, " ", button(playerWords.challengeByName, () => openChallengeForm("", terms), "inline")],
        dropdown(words.turnTime, turnTimes(), terms.turn_seconds, set("turn_seconds")),
        button(
          words.invite,
          () => start({ opponent: "invite", turn_seconds: Number(terms.turn_seconds), ...friendly() }),
          "primary",
        ),
      ),
      opponentPanel(
        "leaders",
        words.queue,
        `${words.queueMeans} ${session.me?.is_guest ? words.guestsUnrated : ""}`,
        weakHand,
        button(words.findOpponent, findOpponent, "primary"),
      ),
    ),
    h(
      "div",
      "columns",
      panel(words.history, history),
      panel(words.haveCode, inviteForm(), h("a", { href: "#/tutorial" }, words.tutorial)),
    ),
  );
}
