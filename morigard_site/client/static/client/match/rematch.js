/** @import { Match } from "../core/types.js" */
/** @import { follow } from "./follow.js" */
import { request } from "../core/api.js";
import { h } from "../core/dom.js";
import { setUnanswered } from "../core/unanswered.js";
import { sameHandOrAsk } from "../hands/picker.js";
import { words } from "../i18n/match.js";
import { button, linkButton } from "../ui/controls.js";
import { isRematchOffered } from "./current.js";
import { isHidden } from "./names.js";
import { takeSeat } from "./start.js";

/** What the player can do about a rematch of a finished match. @type {(match: Match, feed: ReturnType<typeof follow>) => HTMLElement[]} */
export function rematchControls(match, feed) {
  const { id, mode, opponent, rematch } = match;
  const you = match.you ?? 0;
  const path = `/matches/${id}/rematch`;

  async function ask() {
    const choice = await sameHandOrAsk(match.proof?.chosen[you] ? match.deals?.[0][you] : null);
    if (!choice) return;
    const asking = takeSeat(path, {}, { ...choice, mode, opponent });
    await feed.settle(asking, (latest) => latest.rematch !== null && !isRematchOffered(latest));
    // The match has shown what a lost answer would have said, so asking again is a new request.
    setUnanswered(path);
  }

  async function decline() {
    await feed.settle(request("DELETE", path), (latest) => !isRematchOffered(latest));
    await feed.refresh();
  }

  if (isRematchOffered(match))
    return [
      h("p", "", words.rematchOffered),
      h("div", "row", button(words.accept, ask, "primary"), button(words.decline, decline)),
    ];
  if (rematch) {
    const label = rematch.expires_at ? words.toOwnOffer : words.toRematch;
    return [h("div", "row", linkButton(label, `/match/${rematch.id}`, "primary"))];
  }
  const { erased, player } = match.seats[1 - you];
  return erased || isHidden(player?.username) ? [] : [h("div", "row", button(words.rematch, ask, "primary"))];
}
