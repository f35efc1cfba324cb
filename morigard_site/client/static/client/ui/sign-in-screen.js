/** What the player sees when a screen needs an account and the browser has none, or has changed it. */
/** @import { Belonging } from "../core/router.js" */
import { h } from "../core/dom.js";
import { returningHere } from "../core/return-address.js";
import { beginAsGuest, session, sessionEnding, signInNeeded } from "../core/session.js";
import { common } from "../i18n/common.js";
import { button, linkButton } from "./controls.js";
import { clearError, notify, showError } from "./notices.js";

/** @param {Belonging} [belonging] What the address names, if that is one player's own. A new guest could not see it. */
export function signInScreen(belonging) {
  clearError();
  const ending = sessionEnding();
  const { title, text } = common.endings[ending ?? "expired"];
  return h(
    "section",
    "panel narrow centred",
    h("h1", "", belonging ? common.belongings[belonging].logIn : title),
    h("p", "", belonging && !ending ? common.belongings[belonging].why : text),
    h(
      "div",
      "row",
      linkButton(common.logIn, returningHere("/login"), "primary"),
      belonging ? linkButton(common.toStart, "/") : button(common.playAsGuest, beginAsGuest),
    ),
  );
}

/** Say who is signed in now, or why nobody is. */
export function announcePlayer() {
  const ending = sessionEnding();
  if (session.me) notify(session.me.is_guest ? common.playingAsGuest : common.loggedInAs(session.me.username));
  else if (ending === "loggedOut" || ending === "erased") notify(common.endings[ending].title);
  else if (ending) showError(signInNeeded());
}
