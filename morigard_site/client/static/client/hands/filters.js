/** @import { Card, Side } from "../core/types.js" */
/** @import { Holdings } from "../core/catalog.js" */
import { SIDES } from "../core/constants.js";
import { h } from "../core/dom.js";
import { language } from "../core/language.js";
import { menu, tick } from "../ui/controls.js";
import { words } from "../words/collection.js";
import { say } from "../words/common.js";

/** Russians type е for ё. @param {string} text */
const fold = (text) => text.normalize().trim().toLowerCase().replaceAll("ё", "е");

/** @type {(card: Card, order: string) => number} */
const strength = (card, order) =>
  order === "sum" ? SIDES.reduce((sum, side) => sum + card[side], 0) : (card[/** @type {Side} */ (order)] ?? 0);

/** The builder's filters, and the cards that pass them, selectable ones first. @param {Holdings} holdings @param {() => void} onChange */
export function cardFilters({ cards, collection }, onChange) {
  const wish = { name: "", race: "", order: "sum", locked: true };
  /** @param {keyof typeof wish} key */
  const set = (key) => (/** @type {string | boolean} */ value) => {
    Object.assign(wish, { [key]: value });
    onChange();
  };
  const locked = (/** @type {Card} */ card) => Number(!collection.selectable.includes(card.code));
  const lacking = (/** @type {Card} */ card) => Number(!collection.cards.includes(card.code));
  return {
    element: h(
      "div",
      "filters",
      h(
        "label",
        "field",
        h("span", "", words.search),
        h("input", { type: "search", oninput: (event) => set("name")(event.target.value) }),
      ),
      menu(words.race, [["", words.anyRace], ...Object.entries(say.races)], wish.race, set("race")),
      menu(words.order, Object.entries(words.orders), wish.order, set("order")),
      tick(words.showLocked, wish.locked, set("locked")),
    ),
    passing: () =>
      cards
        .filter(
          (card) =>
            fold(card.name).includes(fold(wish.name)) &&
            [card.race, ""].includes(wish.race) &&
            (wish.locked || !locked(card)),
        )
        .sort(
          (a, b) =>
            locked(a) - locked(b) ||
            lacking(a) - lacking(b) ||
            strength(b, wish.order) - strength(a, wish.order) ||
            a.name.localeCompare(b.name, language),
        ),
  };
}
