/** @import { Payment } from "../core/types.js" */
/** @import { Child } from "../core/dom.js" */
import { ApiError, get, hasErrorCode } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { sleep } from "../core/motion.js";
import { returningHere } from "../core/return-address.js";
import { go } from "../core/router.js";
import { common } from "../i18n/common.js";
import { words } from "../i18n/shop.js";
import { isFramed } from "../sign-in/telegram.js";
import { supportContact } from "../ui/contact.js";
import { linkButton } from "../ui/controls.js";
import { errorMessage, notify } from "../ui/notices.js";

const FIRST_PAUSE_MS = 1000;
const MAX_PAUSE_MS = 15_000;

/** @typedef {keyof typeof words.outcomes} Stage */

/**
 * Follows a payment that the player has come back from, until it is settled.
 * `gaveUp` is true if the provider sent the player back by its link for leaving unpaid.
 * @type {(id: string, gaveUp: boolean, signal: AbortSignal) => HTMLElement}
 */
export function paymentOutcome(id, gaveUp, signal) {
  const box = h("section", { class: "panel centred outcome", role: "status" });
  /** @type {Stage | undefined} */
  let shown;

  /** Redrawing the same stage would take the focus off its link. @type {(stage: Stage, action?: Child) => void} */
  function show(stage, action) {
    if (stage === shown) return;
    shown = stage;
    const [title, text] = words.outcomes[stage];
    fill(box, h("h2", "", title), h("p", "", text), action && h("div", "row", action));
  }

  /** @type {Payment | undefined} */
  let onArrival;

  /** Return whether the payment is still open. */
  async function look() {
    /** @type {Payment} */
    const payment = await get(`/payments/${encodeURIComponent(id)}`);
    if (signal.aborted) return false;
    if (payment.status !== "pending") {
      const site = payment.status === "held" ? await get("/site").catch(() => null) : null;
      if (signal.aborted) return false;
      // As text, because a notice with a link would close on the way to the shop.
      const contact = supportContact(site?.support_contact)?.textContent ?? "";
      notify(`${words.settled[payment.status] ?? words.paymentReturned} ${contact}`.trim(), { lasting: true });
      go("/shop", { replace: true });
      return false;
    }
    onArrival ??= payment;
    // What the server knew on arrival may be from before the player paid, so only a later check counts.
    const unpaid = gaveUp || payment.checked_at !== onArrival.checked_at;
    const href = payment.checkout_url;
    const link = { class: unpaid ? "button primary" : "button", href, target: isFramed && "_blank" };
    const back = h("a", link, words.backToCheckout);
    if (!href) show("clearing");
    else if (unpaid) show("unpaid", [back, linkButton(words.backToShop, "/shop")]);
    else show("checking", back);
    return true;
  }

  async function watch() {
    for (let pause = FIRST_PAUSE_MS; !signal.aborted; pause = Math.min(pause * 1.2, MAX_PAUSE_MS)) {
      try {
        if (!(await look())) return;
      } catch (error) {
        if (!(error instanceof ApiError && error.uncertain)) throw error;
      }
      await sleep(pause, signal);
    }
  }

  fill(box, h("h2", "", words.outcomes.checking[0]));
  watch().catch((error) => {
    fill(box, hasErrorCode(error, "not_found") ? someoneElses() : errorMessage(error));
  });
  return box;
}

/** The router has already asked a guest to log in. This is for a browser that has another account. */
function someoneElses() {
  const { logIn, missing, why } = common.belongings.payment;
  const action = linkButton(common.useOtherAccount, returningHere("/login"), "primary");
  return [h("h2", "", logIn), h("p", "", `${missing} ${why}`), h("div", "row", action)];
}
