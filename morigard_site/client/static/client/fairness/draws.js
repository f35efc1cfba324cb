/** Version 1 of the draws, as docs/fairness.md defines it, on WebCrypto. */
/** @import { Contribution, PoolCard } from "../core/types.js" */

import { hex } from "../core/api.js";
import { BOOSTER_SIZE, HAND_SIZE } from "../core/constants.js";

const MAX_PER_RACE = 2;
// A legal pool is accepted at least one time in seven; a forged one might never be.
const MAX_ATTEMPTS = 500;

const utf8 = (/** @type {string} */ text) => new TextEncoder().encode(text);
const bytesOf = (/** @type {string} */ digits) =>
  Uint8Array.from(digits.match(/../g) ?? [], (pair) => parseInt(pair, 16));
const sha256 = async (/** @type {BufferSource} */ bytes) =>
  new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));

/** @param {string} secret */
export const commitmentOf = async (secret) => hex(await sha256(bytesOf(secret)));

/** @type {(kind: string, contributions: Contribution[]) => Promise<(n: number) => Promise<number>>} */
async function openStream(kind, contributions) {
  const material = [];
  for (const { secret, nonce } of contributions) material.push(...bytesOf(secret), ...(await sha256(utf8(nonce))));
  const seed = await sha256(Uint8Array.from(material));
  const key = await crypto.subtle.importKey("raw", seed, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  let [block, blocks, offset] = [new DataView(new ArrayBuffer(0)), 0, 0];

  /** @type {(n: number) => Promise<number>} */
  async function randomBelow(n) {
    if (offset === block.byteLength) {
      block = new DataView(await crypto.subtle.sign("HMAC", key, utf8(`morigard/1/${kind}/${blocks++}`)));
      offset = 0;
    }
    const x = block.getUint32(offset);
    offset += 4;
    return x < 2 ** 32 - (2 ** 32 % n) ? x % n : randomBelow(n);
  }
  return randomBelow;
}

/** @type {<Item>(list: Item[], count: number, randomBelow: (n: number) => Promise<number>) => Promise<Item[]>} */
async function take(list, count, randomBelow) {
  const taken = [];
  while (taken.length < count && list.length) taken.push(...list.splice(await randomBelow(list.length), 1));
  return taken;
}

/** @param {PoolCard[]} cards */
const largestRaceCount = (cards) =>
  Math.max(0, ...cards.map(({ race }) => cards.filter((card) => card.race === race).length));

/** @type {(contributions: Contribution[], pool: PoolCard[]) => Promise<string[]>} */
export async function drawBooster(contributions, pool) {
  const randomBelow = await openStream("booster", contributions);
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const rest = [...pool];
    const drawn = await take(rest, BOOSTER_SIZE, randomBelow);
    const restFits = BOOSTER_SIZE * largestRaceCount(rest) <= MAX_PER_RACE * rest.length;
    if (largestRaceCount(drawn) <= MAX_PER_RACE && restFits) return drawn.map(({ code }) => code);
  }
  return [];
}

/**
 * Who moves first, and the dealt codes by game and seat (null for a chosen hand).
 * @type {(contributions: Contribution[], deck: string[], chosen: boolean[], games: number) => Promise<{first: number, deals: (string[] | null)[][]}>}
 */
export async function dealMatch(contributions, deck, chosen, games) {
  const randomBelow = await openStream("match", contributions);
  const first = await randomBelow(2);
  const deals = [];
  while (deals.length < games) {
    const rest = [...deck];
    const hands = [];
    for (const hasChosen of chosen) hands.push(hasChosen ? null : await take(rest, HAND_SIZE, randomBelow));
    deals.push(hands);
  }
  return { first, deals };
}
