/** @import { Booster, Card, Contribution, Match } from "../core/types.js" */
/** @import { Pledge } from "./pledges.js" */

import { get, Refusal } from "../core/api.js";
import { PLIES_PER_GAME } from "../core/constants.js";
import { gameOf } from "../match/position.js";
import { commitmentOf, dealMatch, drawBooster } from "./draws.js";
import { deckOf, pledgeFor } from "./pledges.js";

/**
 * @typedef {"form" | "secret" | "pledge" | "terms" | "pool" | "deck" | "cards" | "gifts" | "deal" | "played"} Check
 * @typedef {{verdict: "fair" | "consistent" | "failed" | "unchecked", checks: [Check, boolean][], pledge?: Pledge}} Finding
 */

/** @type {Finding} */
const UNCHECKED = { verdict: "unchecked", checks: [] };
/** @type {Finding} */
const UNREADABLE = { verdict: "failed", checks: [["form", false]] };

/** @type {(a: unknown, b: unknown) => boolean} */
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @param {{code: string}[]} cards */
const codes = (cards) => cards.map(({ code }) => code);

/** @type {(contributions: Contribution[], expected: number) => Promise<boolean>} */
async function secretsHold(contributions, expected) {
  const hashes = await Promise.all(contributions.map(({ secret }) => commitmentOf(secret)));
  return hashes.length === expected && contributions.every(({ commitment }, n) => commitment === hashes[n]);
}

/** @type {(pledge: Pledge, used?: Contribution) => boolean} */
const honoured = (pledge, used) => pledge.commitment === used?.commitment && pledge.nonce === used.nonce;

/** A check that could not be made is undefined. @type {(results: Partial<Record<Check, boolean>>, pledge?: Pledge) => Finding} */
function conclude(results, pledge) {
  const checks = /** @type {[Check, boolean][]} */ (Object.entries(results).filter(([, held]) => held !== undefined));
  if (checks.some(([, held]) => !held)) return { verdict: "failed", checks, pledge };
  return { verdict: pledge ? "fair" : "consistent", checks, pledge };
}

/** @type {(booster: Booster) => Promise<Finding>} */
async function checkBooster({ id, proof, cards, rewards }) {
  if (proof?.version !== 1) return UNREADABLE;
  const [own] = proof.contributions;
  const pledge = pledgeFor(id, own?.nonce);
  const pool = proof.pool.map(({ code, race }) => ({ code, race }));
  const drawn = await drawBooster(proof.contributions, pool);
  const unfinished = pool.filter(({ code }) => !drawn.includes(code)).map(({ race }) => race);
  const completed = [...new Set(pool.map(({ race }) => race))].filter((race) => !unfinished.includes(race));
  return conclude(
    {
      secret: await secretsHold(proof.contributions, 1),
      pledge: pledge && honoured(pledge, own),
      pool: pledge && same(pool, pledge.pool),
      cards: same(drawn, codes(cards)),
      gifts: same(completed.sort(), rewards.map(({ race }) => race).sort()),
    },
    pledge,
  );
}

/** @type {(match: Match) => Promise<Finding>} */
async function checkMatch(match) {
  const { proof, deals, you } = match;
  if (proof?.version !== 1 || !deals) return UNREADABLE;
  const people = [0, 1].filter((seat) => !match.seats[seat].bot);
  const own = proof.contributions[people.indexOf(you ?? -1)];
  const pledge = you === null ? undefined : pledgeFor(match.id, own?.nonce);
  const deck =
    pledge?.release === match.release ? pledge.deck : deckOf((await get(`/cards?version=${match.release}`)).results);
  const due = await dealMatch(proof.contributions, proof.deck, proof.chosen, match.games.length);
  /** @param {Card[][]} hands */
  const dealt = (hands) => hands.map((hand, seat) => (proof.chosen[seat] ? null : codes(hand)));
  const brought = you !== null && proof.chosen[you] ? codes(deals[0][you]).sort() : undefined;
  // A hand that is called chosen is not dealt, and a bot that is called a player adds a secret of the server's own.
  const asAsked = (pledge?.mode ?? match.mode) === match.mode && (pledge?.opponent !== "bot" || same(people, [0]));
  const lotObeyed = match.games.every(({ first }, game) => {
    const opener = match.moves[game * PLIES_PER_GAME]?.seat ?? first;
    return first === (due.first + game) % 2 && opener === first;
  });
  return conclude(
    {
      secret: await secretsHold(proof.contributions, people.length),
      pledge: pledge && honoured(pledge, own) && same(brought, pledge.hand?.toSorted()),
      terms: asAsked && (match.mode === "extended" || same(proof.chosen, [false, false])),
      deck: same(proof.deck, deck),
      deal: due.first === match.first && lotObeyed && same(due.deals, deals.map(dealt)),
      played: match.moves.every(({ seat, card }, ply) => codes(deals[gameOf(ply)]?.[seat] ?? []).includes(card)),
    },
    pledge,
  );
}

/** A proof that cannot be read fails, or a server could escape the check by garbling it. @type {(draw: Booster | Match) => Promise<Finding>} */
export async function checkDraw(draw) {
  if (!crypto.subtle) return UNCHECKED;
  try {
    return await ("seats" in draw ? checkMatch(draw) : checkBooster(draw));
  } catch (error) {
    return error instanceof Refusal ? UNCHECKED : UNREADABLE;
  }
}
