/** @import { Match } from "../core/types.js" */
/** @import { follow } from "./follow.js" */
import { request } from "../core/api.js";
import { fill, h, icon } from "../core/dom.js";
import { signed } from "../core/language.js";
import { burst } from "../core/motion.js";
import { refreshQuietly } from "../core/session.js";
import { fairnessBadge } from "../fairness/badge.js";
import { lastHand } from "../hands/picker.js";
import { common } from "../i18n/common.js";
import { words } from "../i18n/match.js";
import { button, linkButton } from "../ui/controls.js";
import { outcomeOf } from "./names.js";
import { shareButton } from "./share.js";
import { takeSeat } from "./start.js";

/**
 * Show the result. Returns a function to call with each newer version of the match, to update the rematch offer.
 * @type {(arena: HTMLElement, match: Match, feed: ReturnType<typeof follow>) => (match: Match) => void}
 */
export function ending(arena, match, feed) {
  const { id, reward, result, proof } = match;
  const you = match.you ?? 0;
  const outcome = outcomeOf(match);
  const title = h("h2", { tabindex: -1 }, words.outcomes[outcome]);
  const rematch = h("div", { class: "stack", role: "status" });

  async function askRematch() {
    const hand = proof?.chosen[you] ? await lastHand(match.deals?.[0][you]) : undefined;
    await takeSeat(`/matches/${id}/rematch`, {}, { hand, mode: match.mode, opponent: match.opponent });
  }

  async function decline() {
    await request("DELETE", `/matches/${id}/rematch`);
    await feed.refresh();
  }

  arena.append(
    h(
      "section",
      `panel centred ending ${outcome}`,
      title,
      h(
        "p",
        "",
        result?.reason === "board"
          ? words.finalScore(match.score[you], match.score[1 - you])
          : result && words.reasons[result.reason](outcome === "won"),
      ),
      reward && reward.coins > 0 && h("p", "prize", icon("coin"), `+${common.coins(reward.coins)}`),
      reward?.rating_after != null &&
        h("p", "", words.rating(reward.rating_after, signed(reward.rating_after - (reward.rating_before ?? 0)))),
      rematch,
      h(
        "div",
        "row",
        linkButton(words.review, `/review/${id}`, "small"),
        shareButton(id),
        linkButton(words.newMatch, "/play", "small"),
      ),
      fairnessBadge(match),
    ),
  );
  title.focus({ preventScroll: true });
  scrollTo(0, 0);
  if (outcome === "won") burst(title, 36, 170);
  refreshQuietly();

  return ({ rematch: offer }) => {
    const offered = offer !== null && offer.offered_by !== you;
    fill(
      rematch,
      offered && h("p", "", words.rematchOffered),
      h(
        "div",
        "row",
        button(offered ? words.accept : words.rematch, askRematch, "primary"),
        offered && button(words.decline, decline),
      ),
    );
  };
}
