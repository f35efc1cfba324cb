import { asset, fill, h, icon } from "../core/dom.js";
import { language, number, switchLanguage } from "../core/language.js";
import { refreshQuietly, session, signedIn } from "../core/session.js";
import { common } from "../i18n/common.js";
import { inboxLink } from "../inbox/link.js";
import { reminders } from "../match/reminders.js";
import { notices } from "./notices.js";

/** Each place in the menu, and the routes that belong to it. */
const PLACES = /** @type {const} */ ([
  ["play", "join", "challenge", "match", "review"],
  ["shop", "booster"],
  ["album"],
  ["hands", "hand"],
  ["leaders"],
]);

/** The top of every screen: the menu, what waits for the player, who they are, and the notices. */
export function masthead() {
  const places = h("nav", { "aria-label": common.menu });
  const player = h("div", "player");
  const inbox = inboxLink();
  const other =
    language === "en" ? { lang: "ru", "aria-label": "RU: Русский" } : { lang: "en", "aria-label": "EN: English" };

  function showPlaces() {
    const route = location.hash.split(/[/?]/)[1];
    fill(
      places,
      PLACES.map((routes) => {
        const [place] = routes;
        const current = routes.some((one) => one === route) && "page";
        return h(
          "a",
          { href: `#/${place}`, "aria-current": current },
          icon(place),
          h("span", "", common.places[place]),
        );
      }),
    );
  }

  function showPlayer() {
    const { me, balance } = session;
    const name = me && (me.is_guest ? common.guest : me.username);
    fill(
      player,
      inbox,
      balance !== null &&
        h("a", { class: "purse", href: "#/shop", "aria-label": common.coins(balance) }, icon("coin"), number(balance)),
      name
        ? h("a", { href: "#/account", "aria-label": `${common.account}: ${name}` }, icon("player"), h("bdi", "", name))
        : !signedIn() && h("a", { href: "#/login" }, common.logIn),
    );
  }

  addEventListener("hashchange", showPlaces);
  session.changes.addEventListener("change", showPlayer);
  showPlaces();
  showPlayer();
  if (signedIn()) refreshQuietly();

  const bar = h(
    "header",
    "masthead",
    h(
      "a",
      { class: "brand", href: "#/" },
      h("img", { src: asset("images/crest.svg"), alt: "" }),
      h("span", "", common.morigard),
    ),
    places,
    reminders(),
    player,
    h("button", { class: "plain language", onclick: switchLanguage, ...other }, other.lang.toUpperCase()),
  );
  const element = h("div", "page-top", bar, notices);
  // Whatever else sticks to the top of the window must stay below this.
  new ResizeObserver(() => document.body.style.setProperty("--top-height", `${element.offsetHeight}px`)).observe(
    element,
  );
  return element;
}
