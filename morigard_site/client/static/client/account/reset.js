/** @import { ScreenContext } from "../core/client-types.js" */
/** @import { Player } from "../core/types.js" */
import { hasErrorCode, post, postWithoutKey } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { beginSession, refreshQuietly, session, signedIn } from "../core/session.js";
import { words } from "../i18n/account.js";
import { common } from "../i18n/common.js";
import { form } from "../ui/form.js";
import { emailField, finishLogin, newPasswordField } from "./fields.js";

function askForLink() {
  const outcome = h("p", { role: "status" });
  /** @param {Record<string, string>} values */
  async function ask(values) {
    fill(outcome);
    await post("/auth/password-reset", values);
    fill(outcome, words.letterSent);
  }
  return [form([emailField({})], words.sendLink, ask), outcome];
}

/** @type {(token: string, owner: Player, query: URLSearchParams) => (HTMLElement | null)[]} */
function choosePassword(token, { id, username }, query) {
  const other = session.me?.id === id ? null : session.me;
  /** @param {Record<string, string>} values */
  async function confirm({ password }) {
    if (await beginSession(() => post("/auth/password-reset/confirm", { token, password })))
      finishLogin(`${words.passwordChanged} ${common.loggedInAs(username)}`, query);
  }
  // Tells a password manager whose password this is.
  const name = h("input", { name: "username", autocomplete: "username", value: username, hidden: true });
  return [
    h("p", "", words.resetFor, h("strong", "", h("bdi", "", username)), "."),
    other && h("p", "quiet", other.is_guest ? words.resetLeavesGuest : words.replacesPlayer(other.username)),
    form([name, newPasswordField()], words.setPassword, confirm),
    h("a", { href: "#/reset" }, words.newLink),
  ];
}

/** @type {(token: string, query: URLSearchParams) => Promise<(HTMLElement | null)[]>} */
async function followLink(token, query) {
  if (signedIn()) await refreshQuietly();
  try {
    return choosePassword(token, await postWithoutKey("/auth/password-reset/check", { token }), query);
  } catch (error) {
    if (!hasErrorCode(error, "not_found", "invalid")) throw error;
    return [h("p", "", words.deadLink), ...askForLink(), h("a", { href: "#/login" }, common.logIn)];
  }
}

/** Asks for an email address or, when opened from the emailed link, for the new password. @param {ScreenContext} context */
export async function screen({ id, query }) {
  return h("section", "panel narrow", h("h1", "", words.resetTitle), id ? await followLink(id, query) : askForLink());
}
