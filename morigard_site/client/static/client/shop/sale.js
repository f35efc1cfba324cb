/** @import { BoosterOffer } from "../core/types.js" */
import { h, icon } from "../core/dom.js";
import { number } from "../core/language.js";
import { common } from "../i18n/common.js";
import { words } from "../i18n/shop.js";
import { countdown } from "../ui/countdown.js";

/** A booster's price, and in a sale also the regular one and the time left. @param {Omit<BoosterOffer, "left">} offer */
export function priceLines({ price, regular_price, sale_ends_at }) {
  const now = [icon("coin"), common.coins(price)];
  if (!sale_ends_at) return h("p", "", now);
  const regular = h("s", "quiet", h("span", "unseen", `${words.regularPrice} `), number(regular_price));
  return h(
    "div",
    "sale",
    h("p", "", h("b", "", now), " ", regular),
    h("p", "", icon("clock"), countdown(sale_ends_at, words.saleEnds)),
  );
}
