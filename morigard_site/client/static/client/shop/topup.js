/** @import { CoinPack, Payment, StartedPayment } from "../core/types.js" */
import { get, postPurchase } from "../core/api.js";
import { fill, h, icon } from "../core/dom.js";
import { language } from "../core/language.js";
import { sleep } from "../core/motion.js";
import { go } from "../core/router.js";
import { session } from "../core/session.js";
import { common } from "../i18n/common.js";
import { words } from "../i18n/shop.js";
import { button, linkButton, panel } from "../ui/controls.js";
import { legalLinks } from "../ui/legal.js";
import { errorMessage, notify } from "../ui/notices.js";

const POLL_MS = 2000;

/** @param {CoinPack} pack */
function priceOf({ amount, currency }) {
  const format = new Intl.NumberFormat(language, { style: "currency", currency });
  return format.format(amount / 10 ** (format.resolvedOptions().maximumFractionDigits ?? 2));
}

/** @param {CoinPack} pack */
async function checkOut({ code }) {
  /** @type {StartedPayment} */
  const { id, checkout_url } = await postPurchase("/payments", { pack: code });
  if (checkout_url) location.assign(checkout_url);
  else go(`/shop?payment=${id}`);
}

/** @param {CoinPack[]} packs */
export function topUp(packs) {
  const guest = session.me?.is_guest;
  return panel(
    words.topUp,
    h(
      "div",
      "coin-packs",
      packs.map((pack) =>
        button([icon("coin"), h("b", "", common.coins(pack.coins)), priceOf(pack)], () => checkOut(pack), "", {
          disabled: guest,
        }),
      ),
    ),
    guest && h("div", "row", h("p", "", words.signUpToPay), linkButton(common.signUp, "/signup?next=/shop", "small")),
    legalLinks(),
  );
}

/** Follows a payment that the player has come back from, until it is settled. @type {(id: string, signal: AbortSignal) => HTMLElement} */
export function paymentOutcome(id, signal) {
  const line = h("p", { class: "panel centred", role: "status" }, words.paymentPending);
  async function watch() {
    while (!signal.aborted) {
      /** @type {Payment} */
      const { status, checkout_url } = await get(`/payments/${encodeURIComponent(id)}`);
      if (signal.aborted) return;
      if (status !== "pending") {
        notify(status === "paid" ? words.paymentDone : status === "held" ? words.paymentHeld : words.paymentOff, {
          lasting: true,
        });
        return go("/shop", { replace: true });
      }
      if (checkout_url && !line.children.length) line.append(h("a", { href: checkout_url }, words.backToCheckout));
      await sleep(POLL_MS, signal);
    }
  }
  watch().catch((error) => fill(line, errorMessage(error)));
  return line;
}
