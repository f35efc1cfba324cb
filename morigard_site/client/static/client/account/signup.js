/** @import { ScreenContext } from "../core/client-types.js" */
import { API_ROOT, headers, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { go } from "../core/router.js";
import { refreshQuietly, session, signedIn } from "../core/session.js";
import { words } from "../i18n/account.js";
import { common } from "../i18n/common.js";
import { form } from "../ui/form.js";
import { legalLinks } from "../ui/legal.js";
import { notify } from "../ui/notices.js";
import { emailField, finishLogin, nameField, newPasswordField } from "./fields.js";

/** With a guest's token the server upgrades that guest. @param {ScreenContext} context */
export async function screen({ query }) {
  if (signedIn()) await refreshQuietly();
  // A registered player would get a second, empty account, although the page promises to keep their progress.
  if (session.me && !session.me.is_guest) {
    go("/account", { replace: true });
    return h("div");
  }

  /** @param {Record<string, string>} values */
  async function signUp(values) {
    const asGuest = headers();
    await finishLogin(await post("/auth/register", values), query);
    // Revoke the guest's token, or it would be listed as an unknown device and stay valid after logging out.
    if (asGuest.Authorization) fetch(`${API_ROOT}/auth/logout`, { method: "POST", headers: asGuest }).catch(() => {});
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
      common.signUp,
      signUp,
    ),
    h("div", "row", h("a", { href: `#/login?${query}` }, words.haveAccount)),
  );
}
