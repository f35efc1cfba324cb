/** @import { Belonging } from "../core/router.js" */
import { ApiError, hasErrorCode } from "../core/api.js";
import { h } from "../core/dom.js";
import { returningHere } from "../core/return-address.js";
import { common } from "../i18n/common.js";
import { linkButton } from "./controls.js";
import { signInScreen } from "./sign-in-screen.js";

/**
 * Shown in place of a screen that failed to load.
 * @param {unknown} error
 * @param {Belonging} [belonging] What the address names, if that is one player's own.
 */
export function errorScreen(error, belonging) {
  if (hasErrorCode(error, "unauthenticated")) return signInScreen(belonging);
  if (!(error instanceof ApiError)) console.error(error);
  const notFound = hasErrorCode(error, "not_found");
  const missing = notFound && belonging && common.belongings[belonging].missing;
  const canRetry = !(error instanceof ApiError) || error.temporary;
  return h(
    "section",
    "panel narrow centred",
    h("h1", "", notFound ? common.notFound : common.wentWrong),
    h("p", "", missing || (error instanceof ApiError ? error.message : common.offline)),
    h(
      "div",
      "row",
      canRetry && h("button", { class: "button primary", onclick: () => location.reload() }, common.tryAgain),
      (missing || hasErrorCode(error, "banned")) && linkButton(common.useOtherAccount, returningHere("/login")),
      linkButton(common.toStart, "/"),
    ),
  );
}
