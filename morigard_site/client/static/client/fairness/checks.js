/** @import { Booster, Card, Contribution, Match } from "../core/types.js" */
/** @import { DrawNote } from "./notes.js" */

import { ApiError, get } from "../core/api.js";
import { BASE_SET, PLIES_PER_GAME } from "../core/constants.js";
import { gameOf } from "../match/position.js";
import { commitmentOf, dealMatch, drawBooster } from "./draws.js";
import { deckOf, findNote } from "./notes.js";

/**
 * @typedef {"form" | "secret" | "note" | "terms" | "pool" | "deck" | "cards" | "gifts" | "noGifts" | "deal" | "played"} Check
 * @typedef {{verdict: "fair" | "consistent" | "failed" | "unchecked", checks: [Check, boolean][], note?: DrawNote}} CheckResult
 */

/** @type {CheckResult} */
const UNCHECKED = { verdict: "unchecked", checks: [] };
/** @type {CheckResult} */
const UNREADABLE = { verdict: "failed", checks: [["form", false]] };

/** @type {(a: unknown, b: unknown) => boolean} */
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @param {{code: string}[]} cards */
const codes = (cards) => cards.map(({ code }) => code);

/** @type {(contributions: Contribution[], expected: number) => Promise<boolean>} */
async function secretsMatch(contributions, expected) {
  const hashes = await Promise.all(contributions.map(({ secret }) => commitmentOf(secret)));
  return hashes.length === expected && contributions.every(({ commitment }, n) => commitment === hashes[n]);
}

/** @type {(note: DrawNote, used?: Contribution) => boolean} */
const matchesNote = (note, used) => note.commitment === used?.commitment && note.nonce === used.nonce;

/** A check that could not be made is undefined. @type {(results: Partial<Record<Check, boolean>>, note?: DrawNote) => CheckResult} */
function conclude(results, note) {
  const made = Object.entries(results).filter(([, passed]) => passed !== undefined);
  const checks = /** @type {[Check, boolean][]} */ (made);
  if (checks.some(([, passed]) => !passed)) return { verdict: "failed", checks, note };
  return { verdict: note ? "fair" : "consistent", checks, note };
}

/** @type {(booster: Booster) => Promise<CheckResult>} */
async function checkBooster({ id, set = BASE_SET, proof, cards, rewards }) {
  if (proof?.version !== 1) return UNREADABLE;
  const [own] = proof.contributions;
  const note = findNote(id, own?.nonce);
  const pool = proof.pool.map(({ code, race }) => ({ code, race }));
  const drawn = await drawBooster(proof.contributions, pool);
  const unfinished = pool.filter(({ code }) => !drawn.includes(code)).map(({ race }) => race);
  const completed = [...new Set(pool.map(({ race }) => race))].filter((race) => !unfinished.includes(race));
  const gifts = rewards.map(({ race }) => race);
  return conclude(
    {
      secret: await secretsMatch(proof.contributions, 1),
      note: note && matchesNote(note, own),
      pool: note && set === (note.set ?? BASE_SET) && same(pool, note.pool),
      cards: same(drawn, codes(cards)),
      ...(set === BASE_SET ? { gifts: same(completed.sort(), gifts.sort()) } : { noGifts: !gifts.length }),
    },
    note,
  );
}

/** @param {number} release */
const deckAt = async (release) => deckOf((await get(`/cards?version=${release}&set=${BASE_SET}`)).results);

/** @type {(match: Match) => Promise<CheckResult>} */
async function checkMatch(match) {
  const { proof, deals, you } = match;
  if (proof?.version !== 1 || !deals) return UNREADABLE;
  const people = [0, 1].filter((seat) => !match.seats[seat].bot);
  const own = proof.contributions[people.indexOf(you ?? -1)];
  const note = you === null ? undefined : findNote(match.id, own?.nonce);
  const deck = note?.release === match.release ? note.deck : await deckAt(match.release);
  const expected = await dealMatch(proof.contributions, proof.deck, proof.chosen, match.games.length);
  /** @param {Card[][]} hands */
  const dealt = (hands) => hands.map((hand, seat) => (proof.chosen[seat] ? null : codes(hand)));
  const brought = you !== null && proof.chosen[you] ? codes(deals[0][you]).sort() : undefined;
  // A server could cheat by marking a dealt hand as chosen, or by passing a bot off as a player to add its own secret.
  const asAsked = (note?.mode ?? match.mode) === match.mode && (note?.opponent !== "bot" || same(people, [0]));
  const rightFirstMover = match.games.every(({ first }, game) => {
    const opener = match.moves[game * PLIES_PER_GAME]?.seat ?? first;
    return first === (expected.first + game) % 2 && opener === first;
  });
  return conclude(
    {
      secret: await secretsMatch(proof.contributions, people.length),
      note: note && matchesNote(note, own) && same(brought, note.hand?.toSorted()),
      terms: asAsked && (match.mode === "extended" || same(proof.chosen, [false, false])),
      deck: same(proof.deck, deck),
      deal: expected.first === match.first && rightFirstMover && same(expected.deals, deals.map(dealt)),
      played: match.moves.every(({ seat, card }, ply) => codes(deals[gameOf(ply)]?.[seat] ?? []).includes(card)),
    },
    note,
  );
}

/** An unreadable proof fails; otherwise a server could avoid the check by garbling it. @type {(draw: Booster | Match) => Promise<CheckResult>} */
export async function checkDraw(draw) {
  if (!crypto.subtle) return UNCHECKED;
  try {
    return await ("seats" in draw ? checkMatch(draw) : checkBooster(draw));
  } catch (error) {
    return error instanceof ApiError ? UNCHECKED : UNREADABLE;
  }
}
