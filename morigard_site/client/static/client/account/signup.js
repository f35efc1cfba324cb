/** @import { Visit } from "../core/types.js" */
import { post } from "../core/api.js";
import { h } from "../core/dom.js";
import { form } from "../ui/form.js";
import { legalLinks } from "../ui/legal.js";
import { notify } from "../ui/notices.js";
import { words } from "../words/account.js";
import { say } from "../words/common.js";
import { arrive, emailField, nameField, newPasswordField } from "./fields.js";

/** With a guest's token the server upgrades that guest. @param {Visit} visit */
export async function screen({ query }) {
  /** @param {Record<string, string>} values */
  async function signUp(values) {
    await arrive(await post("/auth/register", values), query);
    notify(words.signedUp);
  }
  return h(
    "section",
    "panel narrow",
    h("h1", "", words.makeAName),
    h("p", "quiet", words.keepsAll),
    form(
      [
        nameField(words.nameHint),
        newPasswordField(words.password),
        emailField({ required: false }, words.emailHint),
        legalLinks(),
      ],
      say.signUp,
      signUp,
    ),
    h("div", "row", h("a", { href: `#/login?${query}` }, words.haveAccount)),
  );
}
