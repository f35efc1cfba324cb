/** @import { ScreenContext } from "../core/client-types.js" */
import { hasErrorCode, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { beginSession, refreshQuietly, refreshSession, session, signedIn } from "../core/session.js";
import { lastUnanswered, unansweredKey } from "../core/unanswered.js";
import { words } from "../i18n/account.js";
import { common } from "../i18n/common.js";
import { providerButtons } from "../sign-in/providers.js";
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

/**
 * A newcomer has no token by which to ask whether a sign-up went through, so try to log in with its values.
 * @param {Record<string, string>} sent
 */
async function logInIfSignedUp({ username, password }) {
  try {
    return await beginSession(() => post("/auth/login", { username, password }));
  } catch (error) {
    if (hasErrorCode(error, "bad_credentials")) return false;
    throw error;
  }
}

/** With a guest's token the server upgrades that guest. @param {ScreenContext} context */
export async function screen({ query }) {
  if (signedIn()) await refreshQuietly();
  if (sendOnIfRegistered(query)) return h("div");

  /** The password of the last attempt, which is never stored. */
  let sentPassword = "";

  /** @param {Record<string, string>} values */
  async function signUp(values) {
    const lost = lastUnanswered("/auth/register");
    const password = sentPassword || values.password;
    const changed = !unansweredKey("/auth/register", values) || password !== values.password;
    if (!signedIn() && lost && changed && (await logInIfSignedUp({ ...lost.body, password }))) {
      const news = password === values.password ? words.alreadySignedUp : words.signedUpWithFirstPassword;
      return finishLogin(news(session.me?.username ?? ""), query);
    }
    // Another tab, or an attempt with other values whose answer was lost, may have signed this guest up.
    if (signedIn() && !unansweredKey("/auth/register", values)) {
      await refreshSession();
      if (sendOnIfRegistered(query)) return;
    }
    sentPassword = values.password;
    await beginSession(() => post("/auth/register", values), { keepsGuest: true });
    finishLogin(words.signedUp, query);
  }
  return h(
    "section",
    "panel narrow",
    h("h1", "", words.makeAName),
    h("p", "quiet", words.keepsAll),
    await providerButtons(query),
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
