/** Notes of what this browser knew and sent before each draw. The server's proof is checked against them. */
/** @import { Card, Hand, Mode, PoolCard } from "../core/types.js" */
import { get, post, randomKey } from "../core/api.js";
import { loadHoldings } from "../core/catalog.js";
import { BASE_SET } from "../core/constants.js";
import { readStored, writeStored } from "../core/storage.js";
import { unansweredKey } from "../core/unanswered.js";

const MAX_NOTES = 100;

/**
 * @typedef {object} DrawNote
 * @property {string} commitment
 * @property {string} nonce
 * @property {number} release
 * @property {string[]} deck
 * @property {string} [set] The set that `pool` is of. A note without it is of the base set.
 * @property {PoolCard[]} pool
 * @property {string[] | null} hand
 * @property {Mode} [mode]
 * @property {string} [opponent]
 * @property {string} [draw] The booster or match that used it.
 */

/**
 * @typedef {object} Expectation What the player asked for.
 * @property {string} [set] A booster's set. A match needs only the base set, for its deck.
 * @property {Hand} [hand]
 * @property {Mode} [mode]
 * @property {string} [opponent]
 * @property {boolean} [fresh] The request always makes a new draw, so the result must match this note.
 */

/** @returns {DrawNote[]} */
const storedNotes = () => readStored("pledges") ?? [];

/** @param {DrawNote} note */
function saveNote(note) {
  writeStored("pledges", [note, ...storedNotes().filter((old) => old.nonce !== note.nonce)].slice(0, MAX_NOTES));
}

/** @type {(cards: Card[], tier: string) => Card[]} */
const sortedTier = (cards, tier) =>
  cards.filter((card) => card.tier === tier).sort((a, b) => (a.code < b.code ? -1 : 1));

/** @param {Card[]} cards */
export const deckOf = (cards) => sortedTier(cards, "starter").map(({ code }) => code);

/**
 * Send a request that opens a booster or takes a seat. `stale_commitment` is never retried automatically:
 * that would let a server discard a draw that it disliked.
 * @type {(path: string, body: object, expected: Expectation) => Promise<any>}
 */
export async function postDraw(path, body, { set = BASE_SET, hand, mode, opponent, fresh }) {
  const [{ next_commitment: commitment }, { release, cards, owned }] = await Promise.all([
    get("/me"),
    loadHoldings(set),
  ]);
  // Retries reuse the commitment's nonce, because a server that saw two could pick between them. A commitment
  // that was already used for a draw gets a new nonce, or the server would know the outcome beforehand.
  const nonce = storedNotes().find((old) => old.commitment === commitment && !old.draw)?.nonce ?? randomKey();
  const lacking = sortedTier(cards, "booster").filter(({ code }) => !owned.has(code));
  const pool = lacking.map(({ code, race }) => ({ code, race }));
  // Read afresh, since it may have been edited in another tab.
  const chosen = hand ? (await get(`/hands/${hand.id}`)).cards : null;
  /** @param {DrawNote} note */
  const bodyFor = ({ commitment, nonce }) => ({ ...body, hand: hand?.id, commitment, nonce });
  // A request whose answer was lost may have used up its commitment. It is sent again as it was.
  const unanswered = storedNotes().find((old) => old.commitment !== commitment && unansweredKey(path, bodyFor(old)));
  const deck = deckOf(cards);
  const note = unanswered ?? { commitment, nonce, release, deck, set, pool, hand: chosen, mode, opponent };
  saveNote(note);
  const answer = await post(path, bodyFor(note));
  // If the player already had this seat or booster, no draw was made and the commitment is unchanged.
  const after = fresh ? null : await get("/me").catch(() => null);
  if (fresh || (after && after.next_commitment !== note.commitment)) saveNote({ ...note, draw: answer.id });
  return answer;
}

/** The queue moved the player to another match, which uses the same secret. @type {(from: string, to: string) => void} */
export function moveNote(from, to) {
  const note = storedNotes().find(({ draw }) => draw === from);
  if (note) saveNote({ ...note, draw: to });
}

/**
 * Falls back to the nonce in case the response with the draw's id was lost. The commitment is not enough: another of
 * the player's devices may have used one that was noted here.
 * @type {(draw: string, nonce?: string) => DrawNote | undefined}
 */
export const findNote = (draw, nonce) =>
  storedNotes().find((note) => note.draw === draw) ?? storedNotes().find((note) => note.nonce === nonce);
