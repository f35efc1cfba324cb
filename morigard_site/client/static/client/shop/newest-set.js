/** @import { Collection } from "../core/types.js" */
import { get } from "../core/api.js";
import { loadSets } from "../core/catalog.js";
import { words } from "../i18n/sets.js";
import { linkButton } from "../ui/controls.js";

/** A link to the newest expansion on sale, unless there is none or the player has completed it. */
export async function newestSetLink() {
  const set = (await loadSets()).slice(1).findLast(({ on_sale }) => on_sale);
  if (!set) return null;
  /** @type {Collection} */
  const { cards } = await get(`/collection?set=${set.code}`);
  if (cards.length === set.cards) return null;
  const label = cards.length ? words.keepCollecting(set.name, cards.length, set.cards) : words.released(set.name);
  return linkButton(label, `/shop?set=${set.code}`, "small");
}
