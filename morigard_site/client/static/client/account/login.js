/** @import { ScreenContext } from "../core/client-types.js" */
import { post } from "../core/api.js";
import { h } from "../core/dom.js";
import { refreshQuietly, session, signedIn } from "../core/session.js";
import { words } from "../i18n/account.js";
import { common } from "../i18n/common.js";
import { form } from "../ui/form.js";
import { finishLogin, nameField, passwordField } from "./fields.js";

/** @param {ScreenContext} context */
export async function screen({ query }) {
  if (signedIn()) await refreshQuietly();
  return h(
    "section",
    "panel narrow",
    h("h1", "", words.welcomeBack),
    session.me?.is_guest && h("p", "quiet", words.guestStaysBehind),
    form([nameField(), passwordField()], common.logIn, async (values) =>
      finishLogin(await post("/auth/login", values), query),
    ),
    h("div", "row", h("a", { href: `#/signup?${query}` }, common.signUp), h("a", { href: "#/reset" }, words.forgot)),
  );
}
