/** @import { Invite, Match, Opponent } from "../core/types.js" */
import { h } from "../core/dom.js";
import { duration, signed } from "../core/language.js";
import { common } from "../i18n/common.js";
import { words } from "../i18n/match.js";
import { playerLink } from "../players/link.js";

/** Whether this stands in for a banned player's name. @param {string} [username] */
export const isHidden = (username = "") => /^hidden-[0-9a-f]{12}$/.test(username);

/** A guest's name is random, so four of its digits will do. @param {string} username */
export const shortName = (username) =>
  isHidden(username) ? words.banned : username.replace(/^guest-([0-9a-f]{4})[0-9a-f]{8}$/, `${common.guest} $1`);

/** @type {(match: Match, seat: number) => string} */
export function seatName(match, seat) {
  const { player, erased, bot } = match.seats[seat];
  if (seat === match.you) return words.you;
  if (bot) return words.bots[bot];
  if (erased) return words.erased;
  return player ? shortName(player.username) : words.nobody;
}

/** The same, and a link if the seat is another player's. @type {(match: Match, seat: number) => HTMLElement} */
export function seatLink(match, seat) {
  const [{ player }, name] = [match.seats[seat], seatName(match, seat)];
  return player && seat !== match.you ? playerLink(player, name) : h("bdi", "", name);
}

/** @param {Match} match A waiting match. */
export function waitingFor({ opponent, invite_code, challenge }) {
  if (challenge) return words.waitingForAnswer(shortName(challenge.to.username));
  return opponent === "queue" ? words.searching : invite_code ? words.waitingForFriend : words.waitingForRematch;
}

/** @param {{opponent?: Opponent, rated?: boolean, status?: string}} match */
const isUnratedDuel = ({ opponent, rated, status }) => opponent === "queue" && !rated && status !== "waiting";

/** @param {Omit<Invite, "host"> & {opponent?: Opponent, rated?: boolean, status?: string}} terms */
export const termsLine = (terms) =>
  [
    terms.rated && words.rated,
    isUnratedDuel(terms) && words.unrated,
    common.modes[terms.mode],
    words.formats[terms.format],
    terms.open_hands && words.openHands,
    words.perTurn(duration(terms.turn_seconds)),
  ]
    .filter(Boolean)
    .join(" · ");

/** @type {(match: Match) => "won" | "lost" | "drawn"} */
export const outcomeOf = ({ result, you }) =>
  result?.winner === null ? "drawn" : result?.winner === you ? "won" : "lost";

/** Why a match ended before its board was full. @param {Match} match */
export const reasonLine = ({ result, you }) =>
  result && result.reason !== "board" ? words.reasons[result.reason](result.winner === you) : null;

/** The player's new rating and its change, if the match was rated for them. @param {Match} match */
export const ratingLine = ({ reward, unrated_reason }) =>
  unrated_reason || reward?.rating_after == null
    ? null
    : words.rating(reward.rating_after, signed(reward.rating_after - (reward.rating_before ?? 0)));
