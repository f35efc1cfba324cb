/** @import { Card, Race } from "../core/types.js" */
/** @import { ScreenContext } from "../core/client-types.js" */
/** @import { Holdings } from "../core/catalog.js" */

import { get } from "../core/api.js";
import { loadHoldings, loadSets } from "../core/catalog.js";
import { BASE_SET, RACES } from "../core/constants.js";
import { h, icon } from "../core/dom.js";
import { words } from "../i18n/collection.js";
import { common } from "../i18n/common.js";
import { cardFace, cardSilhouette } from "../ui/card.js";
import { lockReason, showCloseup } from "../ui/closeup.js";
import { heading, linkButton } from "../ui/controls.js";
import { setList, toAllSets } from "../ui/set-list.js";

/** @type {(card: Card, holdings: Holdings) => HTMLElement} */
function cardButton(card, holdings) {
  const missing = !holdings.owned.has(card.code);
  const onclick = () => showCloseup(card, { missing, note: missing ? lockReason(card, holdings) : "" });
  return h("button", { class: "pick", onclick }, missing ? cardSilhouette(card) : cardFace(card));
}

/** @type {(race: Race, holdings: Holdings) => HTMLElement} */
function raceSection(race, holdings) {
  const { owned, total, divine } = holdings.races[race];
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
        divineCard && [h("br"), divine ? words.godReceived : words.toGod(total - owned)],
      ),
    ),
    h("div", "gallery", others),
  );
}

/** @param {ScreenContext} context */
export async function screen({ query }) {
  const sets = await loadSets();
  if (sets.length > 1 && !query.has("set"))
    return h("div", "page", heading(common.places.album), setList(sets, await get("/collection?set=all"), "/album"));
  const code = query.get("set") ?? BASE_SET;
  const holdings = await loadHoldings(code);
  const { owned, cards } = holdings;
  const set = sets.length > 1 && sets.find((each) => each.code === code);
  return h(
    "div",
    "page",
    h(
      "div",
      "stack",
      set && toAllSets("/album"),
      heading(set ? set.name : common.places.album, words.found(owned.size, cards.length)),
    ),
    set && owned.size < cards.length && h("div", "row", linkButton(words.toShop, `/shop?set=${code}`, "small")),
    RACES.filter((race) => cards.some((card) => card.race === race)).map((race) => raceSection(race, holdings)),
  );
}
