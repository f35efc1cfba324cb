/** What this browser knew and sent before each draw. A proof is worth something only when held against that. */
/** @import { Card, Hand, Mode, PoolCard } from "../core/types.js" */
import { get, post, randomKey } from "../core/api.js";
import { loadHoldings } from "../core/catalog.js";
import { recall, remember } from "../core/storage.js";

const KEPT = 100;

/**
 * @typedef {object} Pledge
 * @property {string} commitment
 * @property {string} nonce
 * @property {number} release
 * @property {string[]} deck
 * @property {PoolCard[]} pool
 * @property {string[] | null} hand
 * @property {Mode} [mode]
 * @property {string} [opponent]
 * @property {string} [draw] The booster or match that used it.
 */

/**
 * @typedef {object} Expectation What the player asked for.
 * @property {Hand} [hand]
 * @property {Mode} [mode]
 * @property {string} [opponent]
 * @property {boolean} [fresh] The draw cannot have been made before, so its answer is held to this pledge.
 */

/** @returns {Pledge[]} */
const pledges = () => recall("pledges") ?? [];

/** @param {Pledge} pledge */
function keep(pledge) {
  remember("pledges", [pledge, ...pledges().filter((old) => old.nonce !== pledge.nonce)].slice(0, KEPT));
}

/** @type {(cards: Card[], tier: string) => Card[]} */
const sortedTier = (cards, tier) =>
  cards.filter((card) => card.tier === tier).sort((a, b) => (a.code < b.code ? -1 : 1));

/** @param {Card[]} cards */
export const deckOf = (cards) => sortedTier(cards, "starter").map(({ code }) => code);

/**
 * Send a request that opens a booster or takes a seat. `stale_commitment` is not retried behind the player's back:
 * that would let a server throw away a draw that it disliked.
 * @type {(path: string, body: object, expected: Expectation) => Promise<any>}
 */
export async function postPledged(path, body, { hand, mode, opponent, fresh }) {
  const [{ next_commitment: commitment }, { release, cards, collection }] = await Promise.all([
    get("/me"),
    loadHoldings(),
  ]);
  // One nonce for a commitment, however many tries: a server that saw two could pick between them. But a
  // commitment that comes back after its draw gets a new one, or the server would know the outcome beforehand.
  const nonce = pledges().find((old) => old.commitment === commitment && !old.draw)?.nonce ?? randomKey();
  const lacking = sortedTier(cards, "booster").filter(({ code }) => !collection.cards.includes(code));
  const pool = lacking.map(({ code, race }) => ({ code, race }));
  // Read afresh, since it may have been edited in another tab.
  const chosen = hand ? (await get(`/hands/${hand.id}`)).cards : null;
  const pledge = { commitment, nonce, release, deck: deckOf(cards), pool, hand: chosen, mode, opponent };
  keep(pledge);
  const answer = await post(path, { ...body, hand: hand?.id, commitment, nonce });
  // Asking again for a seat or a booster that one has already uses no secret.
  const after = fresh ? null : await get("/me").catch(() => null);
  if (fresh || (after && after.next_commitment !== commitment)) keep({ ...pledge, draw: answer.id });
  return answer;
}

/** A ticket was paired into another match, and took its secret along. @type {(from: string, to: string) => void} */
export function movePledge(from, to) {
  const pledge = pledges().find(({ draw }) => draw === from);
  if (pledge) keep({ ...pledge, draw: to });
}

/**
 * If the answer that named the draw was lost, the nonce finds it. A commitment alone would not do: another of the
 * player's devices may have used one that was noted here.
 * @type {(draw: string, nonce?: string) => Pledge | undefined}
 */
export const pledgeFor = (draw, nonce) =>
  pledges().find((pledge) => pledge.draw === draw) ?? pledges().find((pledge) => pledge.nonce === nonce);
