import { ApiError, hasErrorCode } from "../core/api.js";
import { h } from "../core/dom.js";
import { common } from "../i18n/common.js";
import { linkButton } from "./controls.js";

/** Shown in place of a screen that failed to load. @param {unknown} error */
export function errorScreen(error) {
  const notFound = hasErrorCode(error, "not_found");
  if (!(error instanceof ApiError)) console.error(error);
  return h(
    "section",
    "panel narrow centred",
    h("h1", "", notFound ? common.notFound : common.wentWrong),
    h("p", "", error instanceof ApiError ? error.message : common.offline),
    h(
      "div",
      "row",
      hasErrorCode(error, "unauthenticated")
        ? linkButton(common.logIn, `/login?next=${encodeURIComponent(location.hash.slice(1))}`, "primary")
        : !notFound && h("button", { class: "button primary", onclick: () => location.reload() }, common.tryAgain),
      h("a", { class: "button", href: "#/" }, common.toStart),
    ),
  );
}
