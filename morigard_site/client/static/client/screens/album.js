/** @import { Card, Race } from "../core/types.js" */
/** @import { Holdings } from "../core/catalog.js" */

import { loadHoldings } from "../core/catalog.js";
import { RACES } from "../core/constants.js";
import { h, icon } from "../core/dom.js";
import { words } from "../i18n/collection.js";
import { common } from "../i18n/common.js";
import { cardFace, cardSilhouette } from "../ui/card.js";
import { lockReason, showCloseup } from "../ui/closeup.js";
import { heading } from "../ui/controls.js";

/** @type {(card: Card, holdings: Holdings) => HTMLElement} */
function cardButton(card, holdings) {
  const missing = !holdings.collection.cards.includes(card.code);
  const onclick = () => showCloseup(card, { missing, note: missing ? lockReason(card, holdings) : "" });
  return h("button", { class: "pick", onclick }, missing ? cardSilhouette(card) : cardFace(card));
}

/** @type {(race: Race, holdings: Holdings) => HTMLElement} */
function raceSection(race, holdings) {
  const { owned, total, divine } = holdings.collection.races[race];
  const cards = holdings.cards.filter((card) => card.race === race);
  const divineCard = cards.find((card) => card.tier === "divine");
  const others = cards.filter((card) => card !== divineCard).map((card) => cardButton(card, holdings));
  return h(
    "section",
    `panel chapter ${race}`,
    h(
      "header",
      "",
      h("h2", "", icon(race), common.races[race]),
      divineCard && cardButton(divineCard, holdings),
      h("progress", { value: owned, max: total, "aria-label": common.races[race] }),
      h(
        "p",
        "",
        h("strong", "", words.outOf(owned, total)),
        h("br"),
        divine ? words.godReceived : words.toGod(total - owned),
      ),
    ),
    h("div", "gallery", others),
  );
}

export async function screen() {
  const holdings = await loadHoldings();
  return h(
    "div",
    "page",
    heading(common.places.album, words.found(holdings.collection.cards.length, holdings.cards.length)),
    RACES.map((race) => raceSection(race, holdings)),
  );
}
