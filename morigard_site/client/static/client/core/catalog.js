/** @import { Card, CardSet, Catalog, Collection } from "./types.js" */
import { get } from "./api.js";

/** The released sets, in the curators' order: the base set first, and unless they change it the newest last. @returns {Promise<CardSet[]>} */
export const loadSets = async () => (await get("/sets")).results;

/** A set's cards and what the player holds of them. The browser revalidates the cards by their ETag. @param {string} set A code, or "all". */
export async function loadHoldings(set) {
  const query = new URLSearchParams({ set });
  /** @type {[Catalog, Collection]} */
  const [catalog, collection] = await Promise.all([get(`/cards?${query}`), get(`/collection?${query}`)]);
  /** @type {Record<string, Card>} */
  const byCode = Object.fromEntries(catalog.results.map((card) => [card.code, card]));
  const [owned, selectable] = [new Set(collection.cards), new Set(collection.selectable)];
  return { release: catalog.version, cards: catalog.results, byCode, owned, selectable, races: collection.races };
}

/** @typedef {Awaited<ReturnType<typeof loadHoldings>>} Holdings */
