import { ApiError, hasErrorCode } from "../core/api.js";
import { h, icon } from "../core/dom.js";
import { returningHere } from "../core/return-address.js";
import { common } from "../i18n/common.js";

export const notices = h("div", { class: "notices", "aria-live": "polite" });

/**
 * Show a notice for a few seconds. An error, or a notice with a link, lasts until it is closed or `signal` fires.
 * @type {(text: string, options?: {bad?: boolean, link?: HTMLElement, lasting?: boolean, signal?: AbortSignal}) => void}
 */
export function notify(text, { bad = false, link, lasting = bad || Boolean(link), signal } = {}) {
  if (signal?.aborted) return;
  /** @type {HTMLElement} */
  const notice = h(
    "div",
    { class: bad ? "notice bad" : "notice", role: bad ? "alert" : null },
    h("p", "", text),
    link,
    h("button", { class: "plain", "aria-label": common.close, onclick: () => notice.remove() }, icon("close")),
  );
  notice.classList.toggle("lasting", lasting);
  notices.replaceChildren(notice);
  signal?.addEventListener("abort", () => notice.remove());
  if (!lasting) setTimeout(() => notice.remove(), 5000);
}

/** @param {unknown} error */
export function errorMessage(error) {
  if (!(error instanceof ApiError)) {
    console.error(error);
    return common.fault;
  }
  return (
    Object.values(error.problem.errors ?? {})
      .flat()
      .join(" ") || error.message
  );
}

/** @param {unknown} error */
export function showError(error) {
  // The account's forms have links of their own, and are no place to come back to.
  const needsLogin = hasErrorCode(error, "unauthenticated") && !/^#\/(login|signup|reset)/.test(location.hash);
  const logIn = h("a", { class: "button small primary", href: `#${returningHere("/login")}` }, common.logIn);
  const ban = hasErrorCode(error, "banned")
    ? h("a", { class: "button small", href: "#/account" }, common.account)
    : undefined;
  notify(errorMessage(error), { bad: true, link: needsLogin ? logIn : ban });
}

export const clearError = () => notices.querySelector(".bad")?.remove();

addEventListener("hashchange", () => notices.querySelector(".bad, .notice:has(a)")?.remove());
