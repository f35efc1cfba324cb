/** @import { Card } from "../core/types.js" */
/** @import { Holdings } from "../core/catalog.js" */
import { MAX_BOOSTERS } from "../core/constants.js";
import { h } from "../core/dom.js";
import { words } from "../i18n/collection.js";
import { common } from "../i18n/common.js";
import { cardFace, cardSilhouette } from "./card.js";
import { openDialog } from "./dialog.js";

/** What would let the player put this card in a hand; "" if they can. @type {(card: Card, holdings: Holdings) => string} */
export function lockReason(card, { collection }) {
  if (collection.selectable.includes(card.code)) return "";
  if (card.tier === "starter") return words.starterLock(MAX_BOOSTERS - collection.boosters_opened);
  const { owned, total } = collection.races[card.race];
  return card.tier === "divine" ? words.divineLock(total - owned) : words.boosterLock;
}

/** A card at full size, with its story. @type {(card: Card, options?: {missing?: boolean, note?: string}) => void} */
export function showCloseup(card, { missing = false, note = "" } = {}) {
  openDialog(
    card.name,
    "closeup centred",
    missing ? cardSilhouette(card) : cardFace(card),
    h("p", "quiet", `${common.races[card.race]} · ${words.tiers[card.tier]} · ${words.hostility[card.race]}`),
    !missing && card.lore && h("p", "lore", card.lore),
    note && h("p", "", note),
  );
}
