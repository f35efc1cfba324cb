/** @import { ScreenContext } from "../core/client-types.js" */
import { post } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { words } from "../i18n/account.js";
import { form } from "../ui/form.js";
import { emailField, finishLogin, newPasswordField } from "./fields.js";

/** Asks for an email address or, when opened from the emailed link, for the new password. @param {ScreenContext} context */
export async function screen({ id, query }) {
  const outcome = h("p", { role: "status" });

  /** @param {Record<string, string>} values */
  async function ask(values) {
    await post("/auth/password-reset", values);
    fill(outcome, words.letterSent);
  }

  /** @param {Record<string, string>} values */
  const confirm = async ({ password }) =>
    finishLogin(await post("/auth/password-reset/confirm", { token: decodeURIComponent(id), password }), query);

  return h(
    "section",
    "panel narrow",
    h("h1", "", words.resetTitle),
    id
      ? [form([newPasswordField()], words.setPassword, confirm), h("a", { href: "#/reset" }, words.newLink)]
      : [form([emailField({})], words.sendLink, ask), outcome],
  );
}
