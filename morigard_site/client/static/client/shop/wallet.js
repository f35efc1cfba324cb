/** @import { Entry } from "../core/types.js" */
import { postPurchase } from "../core/api.js";
import { h } from "../core/dom.js";
import { dateTime, number, signed } from "../core/language.js";
import { reloadScreen } from "../core/router.js";
import { session } from "../core/session.js";
import { common } from "../i18n/common.js";
import { words } from "../i18n/shop.js";
import { pagedTable, panel } from "../ui/controls.js";
import { field, form } from "../ui/form.js";
import { notify } from "../ui/notices.js";

/** @param {Entry} entry */
const row = ({ amount, balance_after, reason, created_at }) =>
  h(
    "tr",
    "",
    h("td", "", words.reasons[reason] ?? words.otherReason, h("br"), h("small", "", dateTime(created_at))),
    h("td", amount > 0 ? "won" : "", signed(amount)),
    h("td", "", number(balance_after)),
  );

export const ledger = async () =>
  panel(words.wallet, await pagedTable("/wallet/entries?limit=8", words.columns, row, words.noEntries));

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
