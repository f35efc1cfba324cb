import { Refusal, refusedAs } from "../core/api.js";
import { h } from "../core/dom.js";
import { say } from "../words/common.js";

/** What stands in for a screen that could not be shown. @param {unknown} error */
export function failure(error) {
  const lost = refusedAs(error, "not_found");
  if (!(error instanceof Refusal)) console.error(error);
  return h(
    "section",
    "panel narrow centred",
    h("h1", "", lost ? say.notFound : say.wentWrong),
    h("p", "", error instanceof Refusal ? error.message : say.offline),
    h(
      "div",
      "row",
      refusedAs(error, "unauthenticated")
        ? h(
            "a",
            { class: "button primary", href: `#/login?next=${encodeURIComponent(location.hash.slice(1))}` },
            say.logIn,
          )
        : !lost && h("button", { class: "button primary", onclick: () => location.reload() }, say.tryAgain),
      h("a", { class: "button", href: "#/" }, say.toStart),
    ),
  );
}
