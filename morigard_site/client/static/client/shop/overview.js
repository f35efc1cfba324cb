/** The shop of a site that has expansions: every set, each leading to its stall. */
/** @import { Booster, CardSet, Collection, Shop } from "../core/types.js" */
/** @import { Child } from "../core/dom.js" */
import { get, getAll } from "../core/api.js";
import { h } from "../core/dom.js";
import { dateTime } from "../core/language.js";
import { session } from "../core/session.js";
import { words } from "../i18n/shop.js";
import { setList } from "../ui/set-list.js";
import { priceLines } from "./sale.js";
import { topUp } from "./topup.js";

/** @param {CardSet} set */
const terms = (set) =>
  !set.on_sale && set.on_sale_from ? h("p", "", words.onSaleFrom(dateTime(set.on_sale_from))) : priceLines(set);

/** @type {(sets: CardSet[]) => Promise<() => Child[]>} */
export async function loadOverview(sets) {
  /** @type {[Collection, Booster[]]} */
  const [collection, boosters] = await Promise.all([
    get("/collection?set=all"),
    getAll("/boosters?set=all&status=sealed"),
  ]);
  /** @param {CardSet} set */
  const sealed = ({ code }) => boosters.filter(({ set }) => set === code).length;
  /** @param {CardSet} set */
  const left = (set) =>
    set.boosters - sealed(set) - (collection.sets?.find(({ code }) => code === set.code)?.boosters_opened ?? 0);
  /** @param {CardSet} set */
  const cost = (set) => left(set) * set.price;
  /** @param {CardSet} set */
  const details = (set) => [
    sealed(set) > 0 && h("p", "waiting", words.sealed(sealed(set))),
    left(set) > 0 && terms(set),
  ];

  const forSale = sets.filter((set) => set.on_sale && left(set) > 0);
  // If any set offers packs of coins, the one that costs most to complete does.
  const [dearest] = forSale.toSorted((a, b) => cost(b) - cost(a));
  /** @type {Shop | undefined} */
  const shop = dearest && (await get(`/shop?set=${dearest.code}`));
  /** @param {(set: CardSet) => number} figure */
  const total = (figure) => forSale.reduce((sum, set) => sum + figure(set), 0);

  return () => {
    const needed = total(cost) - (session.balance ?? 0);
    return [
      setList(sets, collection, "/shop", details),
      shop?.coin_packs[0] && topUp(shop.coin_packs, needed, words.stillNeeded(needed, total(left))),
    ];
  };
}
