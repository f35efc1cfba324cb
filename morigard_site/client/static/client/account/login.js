/** @import { Visit } from "../core/client-types.js" */
import { post } from "../core/api.js";
import { h } from "../core/dom.js";
import { refreshQuietly, session, signedIn } from "../core/session.js";
import { form } from "../ui/form.js";
import { words } from "../words/account.js";
import { say } from "../words/common.js";
import { arrive, nameField, passwordField } from "./fields.js";

/** @param {Visit} visit */
export async function screen({ query }) {
  if (signedIn()) await refreshQuietly();
  return h(
    "section",
    "panel narrow",
    h("h1", "", words.welcomeBack),
    session.me?.is_guest && h("p", "quiet", words.guestStaysBehind),
    form([nameField(), passwordField()], say.logIn, async (values) => arrive(await post("/auth/login", values), query)),
    h("div", "row", h("a", { href: `#/signup?${query}` }, say.signUp), h("a", { href: "#/reset" }, words.forgot)),
  );
}
