/** @import { Invite, Match } from "../core/types.js" */
import { duration } from "../core/language.js";
import { common } from "../i18n/common.js";
import { words } from "../i18n/match.js";

/** A guest's name is random, so four of its digits will do. @param {string} username */
export const shortName = (username) => username.replace(/^guest-([0-9a-f]{4})[0-9a-f]{8}$/, `${common.guest} $1`);

/** @type {(match: Match, seat: number) => string} */
export function seatName(match, seat) {
  const { player, bot } = match.seats[seat];
  if (seat === match.you) return words.you;
  if (bot) return words.bots[bot];
  return player ? shortName(player.username) : words.nobody;
}

/** @param {Omit<Invite, "host"> & {rated?: boolean}} terms */
export const termsLine = (terms) =>
  [
    terms.rated && words.rated,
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
