/** @import { Card, Catalog, Collection } from "./types.js" */
import { get } from "./api.js";

/** The catalog and what the player holds of it. The browser revalidates the catalog by its ETag. */
export async function loadHoldings() {
  /** @type {[Catalog, Collection]} */
  const [catalog, collection] = await Promise.all([get("/cards"), get("/collection")]);
  /** @type {Record<string, Card>} */
  const byCode = Object.fromEntries(catalog.results.map((card) => [card.code, card]));
  return { release: catalog.version, cards: catalog.results, byCode, collection };
}

/** @typedef {Awaited<ReturnType<typeof loadHoldings>>} Holdings */
