/** @import { Entry, Payment } from "../core/types.js" */
import { getAll, postPurchase } from "../core/api.js";
import { h } from "../core/dom.js";
import { dateTime, number, signed } from "../core/language.js";
import { reloadScreen } from "../core/router.js";
import { session } from "../core/session.js";
import { common } from "../i18n/common.js";
import { words } from "../i18n/shop.js";
import { pagedTable, panel } from "../ui/controls.js";
import { field, form } from "../ui/form.js";
import { notify } from "../ui/notices.js";
import { priceOf } from "./money.js";

/** Support can find a payment by the start of its id. @param {Payment} payment */
const describe = (payment) =>
  [priceOf(payment), words.providers[payment.provider] ?? payment.provider, payment.id.slice(0, 8)].join(" · ");

/** @type {(entry: Entry, payments: Payment[]) => HTMLElement} */
function row(entry, payments) {
  const { amount, balance_after, reason, promo_code, created_at } = entry;
  const payment = payments.find(({ id }) => id === entry.payment);
  const which = payment ? describe(payment) : promo_code;
  return h(
    "tr",
    "",
    h(
      "td",
      "entry",
      words.reasons[reason] ?? words.otherReason,
      which && h("small", "", which),
      h("small", "", dateTime(created_at)),
    ),
    h("td", amount > 0 ? "won" : "", signed(amount)),
    h("td", "", number(balance_after)),
  );
}

export async function ledger() {
  const payments = session.me?.is_guest ? [] : await getAll("/payments");
  return panel(
    words.wallet,
    await pagedTable("/wallet/entries?limit=8", words.columns, (entry) => row(entry, payments), words.noEntries),
  );
}

/** @param {Record<string, string>} values */
async function redeem({ code }) {
  const { amount } = await postPurchase("/promo-codes/redeem", { code });
  notify(words.received(common.coins(amount)));
  reloadScreen();
}

export const promoCode = () =>
  panel(
    words.promo,
    form([field(words.code, "code", { autocomplete: "off", autocapitalize: "characters" })], words.redeem, redeem, ""),
    session.me?.is_guest && h("a", { href: "#/signup?next=/shop" }, words.signUpToRedeem),
  );
