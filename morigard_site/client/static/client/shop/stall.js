/** One set in the shop: its booster, the player's odds, and packs of coins. */
/** @import { Booster, CardSet, Shop } from "../core/types.js" */
/** @import { Holdings } from "../core/catalog.js" */
/** @import { Child } from "../core/dom.js" */

import { ApiError, get, getAll, hasErrorCode, postPurchase } from "../core/api.js";
import { loadHoldings } from "../core/catalog.js";
import { BASE_SET } from "../core/constants.js";
import { h, icon } from "../core/dom.js";
import { dateTime, percent } from "../core/language.js";
import { go, reloadScreen } from "../core/router.js";
import { refreshQuietly, session } from "../core/session.js";
import { common } from "../i18n/common.js";
import { words } from "../i18n/shop.js";
import { button, linkButton } from "../ui/controls.js";
import { notify, showError } from "../ui/notices.js";
import { sealedPack } from "../ui/pack.js";
import { priceLines } from "./sale.js";
import { topUp, toTopUp } from "./topup.js";

/** @param {CardSet} set @param {Shop} shop As shown to the player. @param {Booster[]} owned */
async function buy({ code }, shop, owned) {
  const order = { set: code === BASE_SET ? undefined : code, price: shop.booster.price };
  try {
    /** @type {Booster} */
    let booster = await postPurchase("/boosters", order);
    // The stored key replayed an earlier purchase, whose booster is already open, so buy again.
    if (owned.some(({ id, status }) => id === booster.id && status === "opened"))
      booster = await postPurchase("/boosters", order);
    if (booster.price < order.price) notify(words.paidLess(common.coins(booster.price)));
    go(`/booster/${booster.id}`);
  } catch (error) {
    if (hasErrorCode(error, "price_changed", "booster_limit", "not_on_sale", "insufficient_coins")) reloadScreen();
    if (hasErrorCode(error, "insufficient_coins") && shop.coin_packs.length)
      notify(words.tooFewCoins, { bad: true, link: toTopUp(words.seePacks) });
    else showError(error);
  }
  refreshQuietly();
}

/** @type {(odds: Shop["odds"], holdings: Holdings) => HTMLElement} */
function oddsTable(odds, { cards }) {
  const rows = cards
    .filter(({ code }) => code in odds)
    .map((card) =>
      h("li", card.race, icon(card.race), h("span", "", card.name), h("b", "", percent(odds[card.code], 2))),
    );
  return h("details", "panel", h("summary", "", words.odds), h("p", "quiet", words.oddsMean), h("ul", "odds", rows));
}

/** The boosters of a set: opened, sealed, and still to come. @type {(set: CardSet, boosters: Booster[]) => HTMLElement} */
const shelf = (set, boosters) =>
  h(
    "ol",
    { class: "shelf", "aria-label": words.shelf },
    Array.from({ length: set.boosters }, (_, n) => {
      const booster = boosters[n];
      if (!booster) return h("li", "", h("span", "", n + 1));
      const label = `${words.numbered(n + 1)}, ${words.states[booster.status]}`;
      const link = { class: booster.status, href: `#/booster/${booster.id}`, "aria-label": label };
      return h("li", "", h("a", link, booster.status === "opened" ? icon("check") : n + 1));
    }),
  );

/** @type {(set: CardSet, shop: Shop, boosters: Booster[], isOnlySet: boolean) => HTMLElement} */
function stall(set, shop, boosters, isOnlySet) {
  const { price, left } = shop.booster;
  const sealed = boosters.findLast(({ status }) => status === "sealed");
  const canBuy = left > 0 && set.on_sale;
  const short = price - (session.balance ?? 0);
  const offer = [words.booster, isOnlySet ? words.promise : words.setPromise(set.boosters)];
  const done = isOnlySet ? [words.complete, words.completeMeans] : [words.setComplete, words.setCompleteMeans];
  const [title, text] = left || sealed ? offer : done;
  const label = [icon("coin"), words.buyFor(common.coins(price))];
  return h(
    "section",
    "panel stall",
    sealedPack(set),
    h(
      "div",
      "stack",
      h("h2", "", title),
      h("p", "", text),
      shelf(set, boosters.toReversed()),
      left > 0 &&
        !set.on_sale &&
        set.on_sale_from &&
        h(
          "p",
          "coming",
          `${words.onSaleFrom(dateTime(set.on_sale_from))} · ${common.coins(shop.booster.regular_price)}`,
        ),
      canBuy && shop.booster.sale_ends_at && priceLines(shop.booster),
      h(
        "div",
        "row",
        sealed && linkButton(words.openSealed, `/booster/${sealed.id}`, "primary large"),
        canBuy &&
          button(label, () => buy(set, shop, boosters), sealed ? "large" : "primary large", { "data-key": "buy" }),
        !left && !sealed && linkButton(common.places.album, isOnlySet ? "/album" : `/album?set=${set.code}`, "primary"),
      ),
      canBuy &&
        short > 0 &&
        h("div", "row", h("p", "quiet", words.shortBy(short)), shop.coin_packs.length > 0 && toTopUp(words.topUp)),
    ),
  );
}

/** @type {(sets: CardSet[], code: string) => Promise<() => Child[]>} */
export async function loadStall(sets, code) {
  const set = sets.find((each) => each.code === code);
  if (!set) throw new ApiError({ status: 404, code: "not_found", detail: common.noSuchPage });
  /** @type {[Shop, Booster[], Holdings]} */
  const [shop, boosters, holdings] = await Promise.all([
    get(`/shop?set=${code}`),
    getAll(`/boosters?set=${code}`),
    loadHoldings(code),
  ]);
  const { price, left } = shop.booster;
  const isOnlySet = sets.length === 1;

  return () => {
    const needed = left * price - (session.balance ?? 0);
    const need = isOnlySet ? words.stillNeeded(needed, left) : words.neededForSet(needed);
    return [
      stall(set, shop, boosters, isOnlySet),
      Object.keys(shop.odds).length > 0 && oddsTable(shop.odds, holdings),
      shop.coin_packs.length > 0 && topUp(shop.coin_packs, needed, need),
    ];
  };
}
