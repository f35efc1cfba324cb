/** What Telegram gave the game when it opened it, and messages to Telegram. No script of Telegram's is loaded. */
import { tabStorage } from "../core/storage.js";

/** Only Telegram's web client may put the game in a frame. */
export const isFramed = window.parent !== window;

/** Telegram's other clients add this to their web view. @returns {{postEvent: (type: string, data: string) => void} | undefined} */
const bridge = () => /** @type {any} */ (window).TelegramWebviewProxy;

export const insideTelegram = () => isFramed || Boolean(bridge());

/** @type {(eventType: string, eventData?: object) => void} */
export function tellTelegram(eventType, eventData = {}) {
  if (isFramed) parent.postMessage(JSON.stringify({ eventType, eventData }), "https://web.telegram.org");
  else bridge()?.postEvent(eventType, JSON.stringify(eventData));
}

/** @returns {string | null} */
export const initData = () => tabStorage.read("telegram");

/** Outside Telegram the data came from a link, and linking them would give the account to whoever made it. */
export const isTelegramLinkable = () => insideTelegram() && Boolean(initData());

/** Keep the data for this tab, and take all of Telegram's parameters out of the address. */
export function takeLaunchParameters() {
  // They follow the screen's own address, if the bot's link has one.
  const [, path = "/", search] = location.hash.match(/^#(\/[^?]*)?\??(.*)$/) ?? [];
  const query = new URLSearchParams(search);
  tabStorage.write("telegram", query.get("tgWebAppData") || null);
  const own = new URLSearchParams([...query].filter(([name]) => !name.startsWith("tgWebApp"))).toString();
  history.replaceState(null, "", `/#${path}${own && `?${own}`}`);
}

/** Whom the data name. Only the server can tell whether they are genuine. */
export function telegramUser() {
  try {
    const { id, first_name, username } = JSON.parse(new URLSearchParams(initData() ?? "").get("user") ?? "");
    return {
      id: String(id),
      name: `${first_name}`.slice(0, 64) + (username ? ` (@${`${username}`.slice(0, 32)})` : ""),
    };
  } catch {
    return { id: "", name: "?" };
  }
}
