/** What a match counts for, in words. The server gives the reasons. */
/** @import { Match } from "../core/types.js" */
import { words as lobbyWords } from "../i18n/lobby.js";
import { words } from "../i18n/stakes.js";

/** @param {unknown[]} sentences */
const joined = (...sentences) => sentences.filter(Boolean).join(" ");

/** What a ticket's player should know before being paired. @param {Match} ticket */
export const ticketWarning = (ticket) =>
  joined(ticket.weak_hand && words.weakHand, ticket.unrated_reason === "guest" && lobbyWords.guestsUnrated);

/** What a running duel from the queue will not bring, and why. @param {Match} match */
export const missingStakes = ({ unrated_reason, unpaid_reason }) =>
  joined(words.unrated[unrated_reason ?? ""], unpaid_reason === "daily_cap" && words.capped);

/** What a finished match did not bring, and why if that is known. @param {Match} match */
export function missingRewards({ reward, unrated_reason, unpaid_reason }) {
  if (unrated_reason === "walkover") return words.wasWalkover;
  const noCoins = words.wasUnpaid[unpaid_reason ?? ""] ?? words.noCoins;
  return joined(!reward?.coins && noCoins, unrated_reason === "guest" && words.wasGuest);
}

/** @param {Match} match */
export const resignCost = ({ rated }) => (rated ? words.ratedResignCost : words.resignCost);
