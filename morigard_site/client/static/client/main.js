import { h } from "./core/dom.js";
import { language } from "./core/language.js";
import { startRouter } from "./core/router.js";
import { masthead } from "./ui/masthead.js";

const main = h("main", { tabindex: -1 });
document.documentElement.lang = language;
document.body.append(masthead(), main);

// An issuer sends the browser back to a path of its own, and Telegram puts its data in the fragment.
if (location.pathname !== "/" || location.hash.includes("tgWebApp"))
  await (await import("./sign-in/arrival.js")).arrive();

startRouter(main, {
  "": { load: () => import("./screens/home.js"), style: "home", anonymous: true },
  tutorial: { load: () => import("./tutorial/screen.js"), style: "table", anonymous: true },
  play: { load: () => import("./screens/lobby.js"), style: "pages" },
  join: { load: () => import("./screens/join.js"), style: "pages", anonymous: true, personal: true },
  challenge: { load: () => import("./players/challenge.js"), style: "pages", needsId: true, shows: "match" },
  match: { load: () => import("./match/screen.js"), style: "table", needsId: true, shows: "match" },
  review: { load: () => import("./match/replay.js"), style: "table", needsId: true, shows: "match" },
  replay: { load: () => import("./match/replay.js"), style: "table", needsId: true, anonymous: true },
  shop: { load: () => import("./shop/screen.js"), style: "shop", shows: "payment" },
  booster: { load: () => import("./shop/opening.js"), style: "shop", needsId: true, shows: "booster" },
  album: { load: () => import("./screens/album.js"), style: "collection" },
  hands: { load: () => import("./hands/list.js"), style: "collection" },
  hand: { load: () => import("./hands/builder.js"), style: "collection", shows: "hand" },
  inbox: { load: () => import("./inbox/screen.js"), style: "inbox" },
  leaders: { load: () => import("./screens/leaders.js"), style: "leaders", anonymous: true, personal: true },
  player: {
    load: () => import("./players/profile.js"),
    style: "pages",
    needsId: true,
    anonymous: true,
    personal: true,
  },
  account: { load: () => import("./account/screen.js"), style: "pages" },
  login: { load: () => import("./account/login.js"), style: "pages", anonymous: true },
  signup: { load: () => import("./account/signup.js"), style: "pages", anonymous: true },
  "sign-in": { load: () => import("./sign-in/screen.js"), style: "pages", anonymous: true },
  reset: { load: () => import("./account/reset.js"), style: "pages", anonymous: true },
});
