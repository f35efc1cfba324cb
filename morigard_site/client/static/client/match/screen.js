/** @import { Match } from "../core/types.js" */
/** @import { Visit } from "../core/client-types.js" */
import { get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { go } from "../core/router.js";
import { movePledge } from "../fairness/pledges.js";
import { linkButton } from "../ui/controls.js";
import { failure } from "../ui/failure.js";
import { clearComplaint, notify } from "../ui/notices.js";
import { say } from "../words/common.js";
import { words } from "../words/match.js";
import { follow } from "./follow.js";
import { liveGame } from "./game.js";
import { waitingRoom } from "./waiting.js";

/** Watching the waiting matches that the player has walked away from, by id. @type {Map<string, AbortController>} */
const lookouts = new Map();

/** @param {Match} match */
function lookOutFor(match) {
  const lookout = new AbortController();
  lookouts.set(match.id, lookout);
  /** @param {Match} changed */
  function onChange({ id, status, moved_to }) {
    if (status === "waiting") return;
    lookout.abort();
    if (moved_to) movePledge(id, moved_to);
    if (status === "playing" || moved_to)
      notify(words.begun, { link: linkButton(words.toTable, `/match/${moved_to ?? id}`, "small primary") });
  }
  follow(match, { onChange, onRefusal: () => lookout.abort() }, lookout.signal);
}

/** One address for a match's whole life: the wait, the game and its end. @param {Visit} visit */
export async function screen({ id, signal }) {
  /** @type {Match} */
  let latest = await get(`/matches/${id}`);
  const stage = h("div");
  if (signal.aborted) return stage;
  const offline = h("p", { class: "offline", role: "status" });
  /** @type {((match: Match) => void) | undefined} */
  let showGame;

  /** @param {Match} match */
  function onChange(match) {
    latest = match;
    if (match.moved_to) {
      movePledge(match.id, match.moved_to);
      go(`/match/${match.moved_to}`, { replace: true });
    } else if (match.status === "waiting") {
      fill(stage, waitingRoom(match, feed, signal));
    } else if (match.status === "cancelled") {
      fill(
        stage,
        h(
          "section",
          "panel narrow centred",
          h("h1", "", words.cancelled),
          h("p", "", words.cancelledWhy),
          linkButton(say.places.play, "/play", "primary"),
        ),
      );
    } else if (showGame) {
      showGame(match);
    } else {
      showGame = liveGame(stage, match, feed, signal);
    }
  }

  lookouts.get(id)?.abort();
  const feed = follow(
    latest,
    {
      onChange,
      onRefusal: (refusal) => fill(stage, failure(refusal)),
      onReach(reachable) {
        if (reachable && offline.textContent) clearComplaint();
        fill(offline, !reachable && words.reconnecting);
      },
    },
    signal,
  );
  signal.addEventListener("abort", () => latest.status === "waiting" && lookOutFor(latest));
  onChange(latest);
  return h("div", "", offline, stage);
}
