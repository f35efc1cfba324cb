/** @import { Match } from "../core/types.js" */
/** @import { follow } from "./follow.js" */
import { get, post, serverNow } from "../core/api.js";
import { h } from "../core/dom.js";
import { sleep } from "../core/motion.js";
import { go } from "../core/router.js";
import { sameHandOrAsk } from "../hands/picker.js";
import { words } from "../i18n/match.js";
import { cardBack } from "../ui/card.js";
import { button } from "../ui/controls.js";
import { linkToCopy } from "../ui/sharing.js";
import { holdTicket } from "./current.js";
import { termsLine, waitingFor } from "./names.js";
import { ticketWarning } from "./stakes.js";
import { startMatch } from "./start.js";

const LONG_WAIT_MS = 20_000;

/** @type {(match: Match, feed: ReturnType<typeof follow>, signal: AbortSignal) => HTMLElement} */
export function waitingRoom(match, feed, signal) {
  const queued = match.opponent === "queue";
  const warning = ticketWarning(match);

  /** Returns whether the match was cancelled. If an opponent has just come, it goes on. */
  async function withdraw() {
    // If the answer is lost, the match itself says whether it was cancelled.
    /** @type {Match} */
    const current = await post(`/matches/${match.id}/cancel`).catch(async (error) => {
      const latest = await get(`/matches/${match.id}`);
      if (latest.status === "waiting") throw error;
      return latest;
    });
    feed.accept(current);
    return current.status === "cancelled" && !current.moved_to;
  }

  async function playBot() {
    const choice = await sameHandOrAsk(match.seats[0].hand);
    if (choice && (await withdraw()))
      await startMatch({ opponent: "bot", level: "normal", mode: match.mode }, choice.hand);
  }

  const offer = h("div", { class: "stack", role: "status" });
  if (queued) {
    holdTicket(match);
    sleep(Date.parse(match.created_at) + LONG_WAIT_MS - serverNow(), signal).then(() =>
      offer.append(h("p", "", words.longWait), button(words.playBotInstead, playBot, "primary")),
    );
  }

  return h(
    "section",
    "panel narrow centred",
    h("div", "shuffling", cardBack(), cardBack(), cardBack()),
    h("h1", "", waitingFor(match)),
    h("p", "quiet", termsLine(match)),
    match.challenge && h("p", "", words.challengeWaits),
    warning && h("p", "caution", warning),
    match.invite_code && [
      h("p", "", words.sendLink),
      linkToCopy(words.inviteLink, `/join/${match.invite_code}`),
      h("p", "quiet", words.orCode, " ", h("code", "", match.invite_code)),
    ],
    offer,
    button(match.challenge ? words.withdraw : words.stopWaiting, async () => (await withdraw()) && go("/play")),
  );
}
