/** @import { Card } from "../core/types.js" */
/** @import { Holdings } from "../core/catalog.js" */
import { BASE_SET, BOOSTER_SIZE } from "../core/constants.js";
import { h } from "../core/dom.js";
import { words } from "../i18n/collection.js";
import { common } from "../i18n/common.js";
import { cardFace, cardSilhouette } from "./card.js";
import { openDialog } from "./dialog.js";

/**
 * What would let the player put this card in a hand; "" if they can. `setName` is given where there are several sets.
 * @type {(card: Card, holdings: Holdings, setName?: string) => string}
 */
export function lockReason(card, { cards, owned, selectable }, setName) {
  if (selectable.has(card.code)) return "";
  if (card.tier === "booster") return setName ? words.setLock(setName) : words.boosterLock;
  const lacking = cards.filter(({ set, tier, code }) => set === BASE_SET && tier === "booster" && !owned.has(code));
  const reason =
    card.tier === "starter"
      ? words.starterLock(lacking.length / BOOSTER_SIZE)
      : words.divineLock(lacking.filter(({ race }) => race === card.race).length);
  return setName ? `${setName}. ${reason}` : reason;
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
