/** @import { Match } from "../core/types.js" */
/** @import { ScreenContext } from "../core/client-types.js" */
import { get, hasErrorCode } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { go, reloadScreen } from "../core/router.js";
import { readStored } from "../core/storage.js";
import { updateTitle } from "../core/title.js";
import { common } from "../i18n/common.js";
import { words } from "../i18n/match.js";
import { words as reminderWords } from "../i18n/reminders.js";
import { linkButton } from "../ui/controls.js";
import { errorScreen } from "../ui/error-screen.js";
import { clearError } from "../ui/notices.js";
import { follow } from "./follow.js";
import { liveGame } from "./game.js";
import { shortName } from "./names.js";
import { waitingRoom } from "./waiting.js";

/** @param {Match} match */
const whyCancelled = ({ challenge }) =>
  challenge?.declined ? reminderWords.declined(shortName(challenge.to.username)) : words.cancelledWhy;

/** One screen for every stage of a match: waiting, playing and finished. @param {ScreenContext} context */
export async function screen({ id, signal }) {
  /** @type {Match} */
  const initial = await get(`/matches/${id}`);
  const container = h("div");
  if (signal.aborted) return container;
  const offline = h("p", { class: "offline", role: "status" });
  /** @type {((match: Match) => void) | undefined} */
  let showGame;

  /** @param {Match} match */
  function onChange(match) {
    if (match.moved_to) {
      go(`/match/${match.moved_to}`, { replace: true });
    } else if (match.status === "waiting") {
      fill(container, waitingRoom(match, feed, signal));
    } else if (match.status === "cancelled") {
      fill(
        container,
        h(
          "section",
          "panel narrow centred",
          h("h1", "", match.dropped ? words.dropped : words.cancelled),
          h(
            "p",
            "wraps",
            match.dropped?.detail ?? (match.opponent === "queue" ? words.ticketEndedWhy : whyCancelled(match)),
          ),
          match.dropped && h("p", "quiet", words.droppedWhy),
          linkButton(
            common.places.play,
            match.dropped ? `/play?hand=${readStored("lastHand") ?? ""}` : "/play",
            "primary",
          ),
        ),
      );
    } else if (showGame) {
      showGame(match);
    } else {
      showGame = liveGame(container, match, feed, signal);
    }
    updateTitle();
  }

  const feed = follow(
    initial,
    {
      onChange,
      onError(error) {
        // Only if the router asks the player to log in does the match come back when they do so in another tab.
        if (hasErrorCode(error, "unauthenticated") && !signal.aborted) reloadScreen();
        else fill(container, errorScreen(error));
      },
      onReachable(reachable) {
        if (reachable && offline.textContent) clearError();
        fill(offline, !reachable && words.reconnecting);
      },
    },
    signal,
  );
  onChange(initial);
  return h("div", "", offline, container);
}
