/** @import { Visit } from "../core/client-types.js" */
import { API_ROOT, headers, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { go } from "../core/router.js";
import { refreshQuietly, session, signedIn } from "../core/session.js";
import { form } from "../ui/form.js";
import { legalLinks } from "../ui/legal.js";
import { notify } from "../ui/notices.js";
import { words } from "../words/account.js";
import { say } from "../words/common.js";
import { arrive, emailField, nameField, newPasswordField } from "./fields.js";

/** With a guest's token the server upgrades that guest. @param {Visit} visit */
export async function screen({ query }) {
  if (signedIn()) await refreshQuietly();
  // Signing up again would begin a second, empty account under a promise to keep everything.
  if (session.me && !session.me.is_guest) {
    go("/account", { replace: true });
    return h("div");
  }

  /** @param {Record<string, string>} values */
  async function signUp(values) {
    const asGuest = headers();
    await arrive(await post("/auth/register", values), query);
    // Left alive, the guest's token would be listed as a stranger's device, and would outlast logging out.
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
      say.signUp,
      signUp,
    ),
    h("div", "row", h("a", { href: `#/login?${query}` }, words.haveAccount)),
  );
}
