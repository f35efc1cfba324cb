/** @import { ScreenContext } from "../core/client-types.js" */
import { post } from "../core/api.js";
import { h } from "../core/dom.js";
import { beginSession, refreshQuietly, session, signedIn } from "../core/session.js";
import { words } from "../i18n/account.js";
import { common } from "../i18n/common.js";
import { providerButtons } from "../sign-in/providers.js";
import { form } from "../ui/form.js";
import { legalLinks } from "../ui/legal.js";
import { finishLogin, nameField, passwordField } from "./fields.js";

/** @param {ScreenContext} context */
export async function screen({ query }) {
  if (signedIn()) await refreshQuietly();
  const { me } = session;
  const providers = await providerButtons(query);

  /** @param {Record<string, string>} values */
  async function logIn(values) {
    if (await beginSession(() => post("/auth/login", values)))
      finishLogin(common.loggedInAs(session.me?.username ?? values.username), query);
  }

  return h(
    "section",
    "panel narrow",
    h("h1", "", words.welcomeBack),
    me?.is_guest === false && h("p", "quiet", words.replacesPlayer(me.username)),
    providers,
    me?.is_guest && h("p", "quiet", words.guestStaysBehind),
    form([nameField(words.notEmail), passwordField()], common.logIn, logIn),
    h("div", "row", h("a", { href: `#/signup?${query}` }, common.signUp), h("a", { href: "#/reset" }, words.forgot)),
    providers && legalLinks(), // a provider's button may make a new player
  );
}
