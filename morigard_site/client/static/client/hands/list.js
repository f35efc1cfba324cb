/** @import { Hand } from "../core/types.js" */

import { getAll, request } from "../core/api.js";
import { loadHoldings, loadSets } from "../core/catalog.js";
import { HAND_SIZE } from "../core/constants.js";
import { h } from "../core/dom.js";
import { reloadScreen } from "../core/router.js";
import { words } from "../i18n/collection.js";
import { common } from "../i18n/common.js";
import { cardBack, cardFace } from "../ui/card.js";
import { button, heading, linkButton } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { queueWarning } from "./advice.js";
import { removeDrafts } from "./draft.js";
import { formatRules, gauge, loadFormat, noLegalHandNote } from "./format.js";

/** @param {Hand} hand */
async function deleteHand({ id, name }) {
  if (!(await confirmed(words.deleteAsk(name), words.deleteKeeps, words.delete))) return;
  await request("DELETE", `/hands/${id}`);
  removeDrafts(id);
  reloadScreen();
}

const cardRow = (/** @type {HTMLElement[]} */ cards) => h("div", "five", cards);

export async function screen() {
  const [hands, holdings, format] = await Promise.all([getAll("/hands"), loadHoldings("all"), loadFormat()]);
  const { byCode, selectable } = holdings;
  const cardsOf = (/** @type {Hand} */ hand) => hand.cards.map((code) => byCode[code]);
  const canBuild = selectable.size > 0;
  /** @param {Hand} hand */
  const saved = (hand) =>
    h(
      "section",
      "panel centred",
      h("h2", "", hand.name),
      cardRow(cardsOf(hand).map((card) => cardFace(card))),
      format && gauge(format, cardsOf(hand)),
      queueWarning(cardsOf(hand), format),
      h(
        "div",
        "row",
        linkButton(common.places.play, `/play?hand=${hand.id}`, "small primary"),
        linkButton(words.edit, `/hand/${hand.id}`, "small"),
        button(words.delete, () => deleteHand(hand), "small"),
      ),
    );
  return h(
    "div",
    "page",
    heading(common.places.hands, words.handsLead),
    format && [formatRules(format, await loadSets()), noLegalHandNote(format, holdings)],
    h(
      "div",
      "saved",
      hands.map(saved),
      h(
        "div",
        "panel centred",
        cardRow(Array.from({ length: HAND_SIZE }, () => cardBack())),
        !canBuild && h("p", "", words.needBooster),
        h(
          "div",
          "row",
          !canBuild && linkButton(words.toShop, "/shop", "primary"),
          linkButton(words.newHand, "/hand", canBuild ? "primary" : ""),
        ),
      ),
    ),
  );
}
