/** @import { CoinPack, StartedPayment } from "../core/types.js" */
import { postPurchase } from "../core/api.js";
import { h, icon } from "../core/dom.js";
import { go, reloadScreen } from "../core/router.js";
import { session } from "../core/session.js";
import { common } from "../i18n/common.js";
import { words } from "../i18n/shop.js";
import { isFramed, tellTelegram } from "../sign-in/telegram.js";
import { button, linkButton, panel } from "../ui/controls.js";
import { legalLinks } from "../ui/legal.js";
import { priceOf } from "./money.js";

/** @param {CoinPack} pack */
async function checkOut({ code }) {
  /** @type {StartedPayment} */
  const { id, checkout_url } = await postPurchase("/payments", { pack: code });
  // A checkout refuses to show in Telegram's frame.
  if (checkout_url && isFramed) tellTelegram("web_app_open_link", { url: checkout_url });
  if (!checkout_url || isFramed) return go(`/shop?payment=${id}`);
  // So that Back from the checkout leads to this payment, also if the browser has kept the page as it was.
  history.replaceState(history.state, "", `#/shop?payment=${id}`);
  addEventListener("pageshow", reloadScreen, { once: true });
  location.assign(checkout_url);
}

/** One provider's packs, with a mark on the cheapest that covers the need. @type {(packs: CoinPack[], needed: number) => HTMLElement} */
function packGroup(packs, needed) {
  const enough = packs.filter(({ coins }) => coins >= needed);
  // Prices in different currencies cannot be compared, so each currency has its own mark.
  const isCheapest = (/** @type {CoinPack} */ pack) =>
    pack === enough.filter(({ currency }) => currency === pack.currency).sort((a, b) => a.amount - b.amount)[0];
  const buttons = packs.map((pack) => {
    const marked = isCheapest(pack);
    const note = marked ? words.covers : pack.coins > needed && words.spare(pack.coins - needed);
    return button(
      [icon("coin"), h("b", "", common.coins(pack.coins)), h("span", "", priceOf(pack)), note && h("small", "", note)],
      () => checkOut(pack),
      marked ? "covers" : "",
      { disabled: session.me?.is_guest },
    );
  });
  const { provider } = packs[0];
  const title = h("legend", "", words.payThrough[provider] ?? provider);
  return h("fieldset", "provider", title, h("div", "coin-packs", buttons));
}

/** `why` says what the coins are needed for. @type {(packs: CoinPack[], needed: number, why: string) => HTMLElement} */
export function topUp(packs, needed, why) {
  const providers = [...new Set(packs.map(({ provider }) => provider))];
  const section = panel(
    words.topUp,
    needed > 0 && h("p", "", why),
    session.me?.is_guest &&
      h("div", "row", h("p", "", words.signUpToPay), linkButton(common.signUp, "/signup?next=/shop", "small")),
    providers.map((name) =>
      packGroup(
        packs.filter(({ provider }) => provider === name),
        needed,
      ),
    ),
    legalLinks(),
  );
  return Object.assign(section, { id: "top-up", tabIndex: -1 });
}

/** Leads to the packs, which on a phone are far down the page. @param {string} label */
export const toTopUp = (label) =>
  button(
    label,
    () => {
      const section = document.getElementById("top-up");
      section?.focus({ preventScroll: true });
      section?.scrollIntoView();
    },
    "small",
  );
