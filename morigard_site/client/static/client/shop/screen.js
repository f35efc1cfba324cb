/** @import { Booster, Shop } from "../core/types.js" */
/** @import { Visit } from "../core/client-types.js" */
/** @import { Holdings } from "../core/catalog.js" */

import { everything, get, refusedAs, spend } from "../core/api.js";
import { loadHoldings } from "../core/catalog.js";
import { MAX_BOOSTERS } from "../core/constants.js";
import { h, icon } from "../core/dom.js";
import { percent } from "../core/language.js";
import { go, revisit } from "../core/router.js";
import { refreshQuietly, refreshSession } from "../core/session.js";
import { button, heading, linkButton } from "../ui/controls.js";
import { complain } from "../ui/notices.js";
import { say } from "../words/common.js";
import { words } from "../words/shop.js";
import { sealedPack } from "./pack.js";
import { paymentOutcome, topUp } from "./topup.js";
import { ledger, promoCode } from "./wallet.js";

/** @param {number} price As shown to the player. @param {Booster[]} owned */
async function buy(price, owned) {
  try {
    /** @type {Booster} */
    let booster = await spend("/boosters", { price });
    // That was the lost answer to an earlier purchase, whose booster the player has found and opened since.
    if (owned.some(({ id, status }) => id === booster.id && status === "opened"))
      booster = await spend("/boosters", { price });
    go(`/booster/${booster.id}`);
  } catch (error) {
    if (refusedAs(error, "price_changed", "booster_limit")) revisit();
    complain(error);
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
      return h(
        "li",
        "",
        booster
          ? h(
              "a",
              {
                class: booster.status,
                href: `#/booster/${booster.id}`,
                "aria-label": `${words.numbered(n + 1)}, ${words.states[booster.status]}`,
              },
              booster.status === "opened" ? icon("check") : n + 1,
            )
          : h("span", "", n + 1),
      );
    }),
  );

/** @param {Visit} visit */
export async function screen({ query, signal }) {
  /** @type {[Shop, Booster[], Holdings, HTMLElement, void]} */
  const [shop, boosters, holdings, entries] = await Promise.all([
    get("/shop"),
    everything("/boosters"),
    loadHoldings(),
    ledger(),
    refreshSession(),
  ]);
  const { price, left } = shop.booster;
  const sealed = boosters.findLast(({ status }) => status === "sealed");
  const payment = query.get("payment");
  return h(
    "div",
    "page",
    heading(say.places.shop),
    payment && paymentOutcome(payment, signal),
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
              [icon("coin"), words.buyFor(say.coins(price))],
              () => buy(price, boosters),
              sealed ? "large" : "primary large",
            ),
          !left && !sealed && linkButton(say.places.album, "/album", "primary"),
        ),
      ),
    ),
    Object.keys(shop.odds).length > 0 && oddsTable(shop.odds, holdings),
    shop.coin_packs.length > 0 && topUp(shop.coin_packs),
    h("div", "columns", entries, promoCode()),
  );
}
