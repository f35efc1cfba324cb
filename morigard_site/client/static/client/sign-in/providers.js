/** The buttons that sign in with a provider. */
/** @import { Me, Session, SignInProvider } from "../core/types.js" */
import { get, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { go } from "../core/router.js";
import { beginSession, session, signedIn } from "../core/session.js";
import { common } from "../i18n/common.js";
import { words } from "../i18n/sign-in.js";
import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { notify } from "../ui/notices.js";
import { leaveFor } from "./attempt.js";
import { initData, insideTelegram, isTelegramLinkable, telegramUser } from "./telegram.js";

/** @returns {Promise<SignInProvider[]>} */
export const offeredProviders = async () => (await get("/auth/providers")).results;

/** Whether this tab can get a proof from it. Issuers refuse to show in a frame or a web view. @param {SignInProvider} provider */
export const isUsableHere = (provider) =>
  provider.name === "telegram" ? Boolean(initData()) : provider.button && !insideTelegram();

/** False if the player stays a guest, or is banned. @type {(path: string, proof: object) => Promise<boolean>} */
export function signInWith(path, proof) {
  return beginSession(/** @returns {Promise<Session>} */ () => post(path, proof), { mayKeepGuest: true });
}

/** @param {Me | null} before Who was signed in. */
export function announceSignIn(before) {
  const keptGuest = before?.is_guest && before.id === session.me?.id;
  if (session.me) notify((keptGuest ? words.welcome : common.loggedInAs)(session.me.username));
}

/** Asks first if anybody is signed in, because anyone can put their own data in a link to the game. */
export async function signInWithTelegram() {
  const { me } = session;
  const effect = me && (me.is_guest ? words.telegramTakesGuest : words.telegramReplaces(me.username));
  const advice = me && !me.is_guest && isTelegramLinkable() && words.telegramLinkInstead(me.username);
  const detail = [effect, advice, words.telegramCheck].filter(Boolean).join(" ");
  if (signedIn() && !(await confirmed(words.telegramAsk(telegramUser().name), detail, words.goOn))) return false;
  const done = await signInWith("/auth/telegram", { init_data: initData() });
  if (done) announceSignIn(me);
  return done;
}

/** For the log-in and sign-up forms. Null if there is no provider. @param {URLSearchParams} query */
export async function providerButtons(query) {
  /** @param {SignInProvider} provider */
  async function begin(provider) {
    if (provider.name !== "telegram") await leaveFor(provider, "signIn");
    else if (await signInWithTelegram()) {
      go(query.get("next") || "/play", { replace: true });
    }
  }
  // The form beside them reports a lost connection.
  const usable = (await offeredProviders().catch(() => [])).filter(isUsableHere);
  const buttons = usable.map((provider) => button(words.continueWith(provider.title), () => begin(provider)));
  return buttons.length ? h("div", "stack providers", buttons, h("p", "quiet", words.or)) : null;
}
