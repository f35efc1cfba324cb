import { Refusal } from "../core/api.js";
import { h, icon } from "../core/dom.js";
import { say } from "../words/common.js";

export const notices = h("div", { class: "notices", "aria-live": "polite" });

/** A passing message. One that is bad news or has a link stays until closed. @type {(text: string, options?: {bad?: boolean, link?: HTMLElement, lasting?: boolean}) => void} */
export function notify(text, { bad = false, link, lasting = bad || Boolean(link) } = {}) {
  /** @type {HTMLElement} */
  const notice = h(
    "div",
    { class: bad ? "notice bad" : "notice", role: bad ? "alert" : null },
    h("p", "", text),
    link,
    h("button", { class: "plain", "aria-label": say.close, onclick: () => notice.remove() }, icon("close")),
  );
  notices.replaceChildren(notice);
  if (!lasting) setTimeout(() => notice.remove(), 5000);
}

/** @param {unknown} error */
export function sentenceFor(error) {
  if (!(error instanceof Refusal)) {
    console.error(error);
    return say.fault;
  }
  return (
    Object.values(error.problem.errors ?? {})
      .flat()
      .join(" ") || error.message
  );
}

/** @param {unknown} error */
export const complain = (error) => notify(sentenceFor(error), { bad: true });

export const clearComplaint = () => notices.querySelector(".bad")?.remove();

addEventListener("hashchange", () => notices.querySelector(".bad, .notice:has(a)")?.remove());
