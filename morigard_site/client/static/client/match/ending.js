/** @import { Match } from "../core/types.js" */
/** @import { follow } from "./follow.js" */
import { fill, h, icon } from "../core/dom.js";
import { burst } from "../core/motion.js";
import { refreshQuietly } from "../core/session.js";
import { fairnessBadge } from "../fairness/badge.js";
import { common } from "../i18n/common.js";
import { words } from "../i18n/match.js";
import { reportButton } from "../players/report.js";
import { linkButton } from "../ui/controls.js";
import { outcomeOf, ratingLine, reasonLine } from "./names.js";
import { rematchControls } from "./rematch.js";
import { shareButton } from "./share.js";
import { missingRewards } from "./stakes.js";

/**
 * Show the result. Returns a function to call with each newer version of the match, to update the rematch offer.
 * @type {(arena: HTMLElement, match: Match, feed: ReturnType<typeof follow>) => (match: Match) => void}
 */
export function ending(arena, match, feed) {
  const { id, reward } = match;
  const you = match.you ?? 0;
  const rival = match.seats[1 - you].player;
  const [outcome, rating, missing] = [outcomeOf(match), ratingLine(match), missingRewards(match)];
  const title = h("h2", { tabindex: -1 }, words.outcomes[outcome]);
  const rematch = h("div", { class: "stack", role: "status" });

  arena.append(
    h(
      "section",
      `panel centred ending ${outcome}`,
      title,
      h("p", "", reasonLine(match) ?? words.finalScore(match.score[you], match.score[1 - you])),
      reward && reward.coins > 0 && h("p", "prize", icon("coin"), `+${common.coins(reward.coins)}`),
      rating && h("p", "", rating),
      missing && h("small", "", missing),
      rematch,
      h(
        "div",
        "row",
        linkButton(words.review, `/review/${id}`, "small"),
        shareButton(id),
        linkButton(words.newMatch, "/play", "small"),
      ),
      h("div", "row", fairnessBadge(match), rival && reportButton(rival, id)),
    ),
  );
  title.focus({ preventScroll: true });
  scrollTo(0, 0);
  if (outcome === "won") burst(title, 36, 170);
  refreshQuietly();

  return (latest) => fill(rematch, rematchControls(latest, feed));
}
