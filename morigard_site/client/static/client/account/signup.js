/** @import { ScreenContext } from "../core/client-types.js" */
import { post } from "../core/api.js";
import { h } from "../core/dom.js";
import { beginSession, refreshQuietly, refreshSession, session, signedIn } from "../core/session.js";
import { unansweredKey } from "../core/unanswered.js";
import { words } from "../i18n/account.js";
import { common } from "../i18n/common.js";
import { form } from "../ui/form.js";
import { legalLinks } from "../ui/legal.js";
import { emailField, finishLogin, nameField, newPasswordField } from "./fields.js";

/**
 * Send a registered player on, and return whether there was one. Signing up would give them a second, empty account,
 * although the page promises to keep their progress.
 * @param {URLSearchParams} query
 */
function sendOnIfRegistered(query) {
  if (!session.me || session.me.is_guest) return false;
  finishLogin(
    words.alreadySignedUp(session.me.username),
    new URLSearchParams({ next: query.get("next") || "/account" }),
  );
  return true;
}

/** With a guest's token the server upgrades that guest. @param {ScreenContext} context */
export async function screen({ query }) {
  if (signedIn()) await refreshQuietly();
  if (sendOnIfRegistered(query)) return h("div");

  /** @param {Record<string, string>} values */
  async function signUp(values) {
    // Another tab, or an attempt with other values whose answer was lost, may have signed this guest up.
    if (signedIn() && !unansweredKey("/auth/register", values)) {
      await refreshSession();
      if (sendOnIfRegistered(query)) return;
    }
    await beginSession(() => post("/auth/register", values), { keepsGuest: true });
    finishLogin(words.signedUp, query);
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
