/** @import { Booster, Shop } from "../core/types.js" */
/** @import { ScreenContext } from "../core/client-types.js" */
/** @import { Holdings } from "../core/catalog.js" */

import { get, getAll, hasErrorCode, postPurchase } from "../core/api.js";
import { loadHoldings } from "../core/catalog.js";
import { MAX_BOOSTERS } from "../core/constants.js";
import { h, icon } from "../core/dom.js";
import { percent } from "../core/language.js";
import { go, reloadScreen } from "../core/router.js";
import { refreshQuietly, refreshSession, session } from "../core/session.js";
import { common } from "../i18n/common.js";
import { words } from "../i18n/shop.js";
import { button, heading, linkButton } from "../ui/controls.js";
import { notify, showError } from "../ui/notices.js";
import { paymentOutcome } from "./outcome.js";
import { sealedPack } from "./pack.js";
import { topUp, toTopUp } from "./topup.js";
import { ledger, promoCode } from "./wallet.js";

/** @param {Shop} shop As shown to the player. @param {Booster[]} owned */
async function buy(shop, owned) {
  const { price } = shop.booster;
  try {
    /** @type {Booster} */
    let booster = await postPurchase("/boosters", { price });
    // The stored key replayed an earlier purchase, whose booster is already open, so buy again.
    if (owned.some(({ id, status }) => id === booster.id && status === "opened"))
      booster = await postPurchase("/boosters", { price });
    go(`/booster/${booster.id}`);
  } catch (error) {
    if (hasErrorCode(error, "price_changed", "booster_limit", "insufficient_coins")) reloadScreen();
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

/** The twelve boosters of a collection: opened, sealed, and still to come. @param {Booster[]} boosters */
const shelf = (boosters) =>
  h(
    "ol",
    { class: "shelf", "aria-label": words.shelf },
    Array.from({ length: MAX_BOOSTERS }, (_, n) => {
      const booster = boosters[n];
      if (!booster) return h("li", "", h("span", "", n + 1));
      const label = `${words.numbered(n + 1)}, ${words.states[booster.status]}`;
      const link = { class: booster.status, href: `#/booster/${booster.id}`, "aria-label": label };
      return h("li", "", h("a", link, booster.status === "opened" ? icon("check") : n + 1));
    }),
  );

/** @param {ScreenContext} context */
export async function screen({ query, signal }) {
  /** @type {[Shop, Booster[], Holdings, HTMLElement, void]} */
  const [shop, boosters, holdings, entries] = await Promise.all([
    get("/shop"),
    getAll("/boosters"),
    loadHoldings(),
    ledger(),
    refreshSession(),
  ]);
  const { price, left } = shop.booster;
  const sealed = boosters.findLast(({ status }) => status === "sealed");
  const payment = query.get("payment");
  const balance = session.balance ?? 0;
  const sellsCoins = shop.coin_packs.length > 0;
  return h(
    "div",
    "page",
    heading(common.places.shop),
    payment && paymentOutcome(payment, query.has("unpaid"), signal),
    h(
      "section",
      "panel stall",
      sealedPack(),
      h(
        "div",
        "stack",
        h("h2", "", left || sealed ? words.booster : words.complete),
        h("p", "", left || sealed ? words.promise : words.completeMeans),
        shelf(boosters.toReversed()),
        h(
          "div",
          "row",
          sealed && linkButton(words.openSealed, `/booster/${sealed.id}`, "primary large"),
          left > 0 &&
            button(
              [icon("coin"), words.buyFor(common.coins(price))],
              () => buy(shop, boosters),
              sealed ? "large" : "primary large",
            ),
          !left && !sealed && linkButton(common.places.album, "/album", "primary"),
        ),
        left > 0 &&
          balance < price &&
          h("div", "row", h("p", "quiet", words.shortBy(price - balance)), sellsCoins && toTopUp(words.topUp)),
      ),
    ),
    Object.keys(shop.odds).length > 0 && oddsTable(shop.odds, holdings),
    sellsCoins && topUp(shop.coin_packs, left * price - balance, left),
    h("div", "columns", entries, promoCode()),
  );
}
