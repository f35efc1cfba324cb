/** Changes to the account need the password, or a confirmation from a linked account. */
/** @import { Child } from "../core/dom.js" */
/** @import { SignInProvider, Identities } from "../core/types.js" */
import { passwordField } from "../account/fields.js";
import { get, hasErrorCode, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { reloadScreen } from "../core/router.js";
import { session } from "../core/session.js";
import { tabStorage } from "../core/storage.js";
import { words } from "../i18n/sign-in.js";
import { button } from "../ui/controls.js";
import { form } from "../ui/form.js";
import { notify, showError } from "../ui/notices.js";
import { leaveFor } from "./attempt.js";
import { isUsableHere, offeredProviders } from "./providers.js";
import { initData } from "./telegram.js";

/** @typedef {Identities & {offered: SignInProvider[]}} WaysIn The player's ways to log in, and the site's providers. */

const KEPT_MS = 10 * 60_000;

/** @returns {Promise<WaysIn>} */
export async function loadWaysIn() {
  const [own, offered] = await Promise.all([get("/me/identities"), offeredProviders()]);
  return { ...own, offered };
}

/** @param {object} proof */
export async function confirmBy(proof) {
  const { confirmation } = await post("/me/confirm", proof);
  tabStorage.write("confirmation", { confirmation, playerId: session.me?.id, until: Date.now() + KEPT_MS });
}

/** @returns {string | undefined} */
export function keptConfirmation() {
  const kept = tabStorage.read("confirmation");
  return kept && kept.playerId === session.me?.id && Date.now() < kept.until ? kept.confirmation : undefined;
}

export const forgetConfirmation = () => tabStorage.write("confirmation", null);

/** One for each linked account that this tab can use. @param {WaysIn} ways */
export function confirmButtons({ results, offered }) {
  /** @param {SignInProvider} provider */
  async function confirm(provider) {
    if (provider.name !== "telegram") return leaveFor(provider, "confirm");
    // An open dialog would cover the notice or the error.
    document.querySelector("dialog")?.close();
    await confirmBy({ provider: provider.name, init_data: initData() });
    reloadScreen();
    notify(words.confirmed);
  }
  const linked = offered.filter((one) => isUsableHere(one) && results.some(({ provider }) => provider === one.name));
  return linked.map((provider) => button(words.confirmWith(provider.title), () => confirm(provider)));
}

/** What stands in for a form while the player has neither a password nor a confirmation. @param {WaysIn} ways */
export function askToConfirm(ways) {
  const buttons = confirmButtons(ways);
  return h("div", "stack", h("p", "quiet", buttons.length ? words.confirmFirst : words.confirmElsewhere), buttons);
}

/**
 * A form whose values include the password or the confirmation. `fields` gets the password's field, if one is needed.
 * @param {WaysIn} ways
 * @param {(password: typeof passwordField | (() => null)) => Child[]} fields
 * @param {string} label
 * @param {(values: Record<string, string>) => Promise<unknown>} send
 */
export function confirmedForm(ways, fields, label, send, kind = "") {
  const confirmation = keptConfirmation();
  if (!confirmation) return ways.has_password ? form(fields(passwordField), label, send, kind) : askToConfirm(ways);
  /** @param {Record<string, string>} values */
  async function sendConfirmed(values) {
    try {
      await send({ ...values, confirmation: confirmation ?? "" });
    } catch (error) {
      if (!hasErrorCode(error, "bad_credentials")) throw error;
      forgetConfirmation();
      reloadScreen();
      showError(error);
    }
  }
  return form(
    fields(() => null),
    label,
    sendConfirmed,
    kind,
  );
}
