/** @import { Card, Race } from "../core/types.js" */
/** @import { Holdings } from "../core/catalog.js" */

import { loadHoldings } from "../core/catalog.js";
import { RACES } from "../core/constants.js";
import { h, icon } from "../core/dom.js";
import { cardFace, cardShade } from "../ui/card.js";
import { lockOn, showCloseup } from "../ui/closeup.js";
import { heading } from "../ui/controls.js";
import { words } from "../words/collection.js";
import { say } from "../words/common.js";

/** @type {(card: Card, holdings: Holdings) => HTMLElement} */
function leaf(card, holdings) {
  const missing = !holdings.collection.cards.includes(card.code);
  const onclick = () => showCloseup(card, { missing, note: missing ? lockOn(card, holdings) : "" });
  return h("button", { class: "pick", onclick }, missing ? cardShade(card) : cardFace(card));
}

/** @type {(race: Race, holdings: Holdings) => HTMLElement} */
function chapter(race, holdings) {
  const { owned, total, divine } = holdings.collection.races[race];
  const cards = holdings.cards.filter((card) => card.race === race);
  const god = cards.find((card) => card.tier === "divine");
  return h(
    "section",
    `panel chapter ${race}`,
    h(
      "header",
      "",
      h("h2", "", icon(race), say.races[race]),
      god && leaf(god, holdings),
      h("progress", { value: owned, max: total, "aria-label": say.races[race] }),
      h(
        "p",
        "",
        h("strong", "", words.outOf(owned, total)),
        h("br"),
        divine ? words.godReceived : words.toGod(total - owned),
      ),
    ),
    h(
      "div",
      "gallery",
      cards.filter((card) => card !== god).map((card) => leaf(card, holdings)),
    ),
  );
}

export async function screen() {
  const holdings = await loadHoldings();
  return h(
    "div",
    "page",
    heading(say.places.album, words.found(holdings.collection.cards.length, holdings.cards.length)),
    RACES.map((race) => chapter(race, holdings)),
  );
}
