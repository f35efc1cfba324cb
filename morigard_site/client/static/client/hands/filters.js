/** @import { Card, Side } from "../core/types.js" */
/** @import { Holdings } from "../core/catalog.js" */
import { SIDES } from "../core/constants.js";
import { h } from "../core/dom.js";
import { language } from "../core/language.js";
import { words } from "../i18n/collection.js";
import { common } from "../i18n/common.js";
import { checkbox, dropdown } from "../ui/controls.js";

/** Russians type е for ё. @param {string} text */
const searchKey = (text) => text.normalize().trim().toLowerCase().replaceAll("ё", "е");

/** @type {(card: Card, order: string) => number} */
const strength = (card, order) =>
  order === "sum" ? SIDES.reduce((sum, side) => sum + card[side], 0) : (card[/** @type {Side} */ (order)] ?? 0);

/** The builder's filters, and the cards that pass them, selectable ones first. @param {Holdings} holdings @param {() => void} onChange */
export function cardFilters({ cards, collection }, onChange) {
  const filters = { name: "", race: "", order: "sum", locked: true };
  /** @param {keyof typeof filters} key */
  const set = (key) => (/** @type {string | boolean} */ value) => {
    Object.assign(filters, { [key]: value });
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
      dropdown(words.race, [["", words.anyRace], ...Object.entries(common.races)], filters.race, set("race")),
      dropdown(words.order, Object.entries(words.orders), filters.order, set("order")),
      checkbox(words.showLocked, filters.locked, set("locked")),
    ),
    matching: () =>
      cards
        .filter(
          (card) =>
            searchKey(card.name).includes(searchKey(filters.name)) &&
            [card.race, ""].includes(filters.race) &&
            (filters.locked || !locked(card)),
        )
        .sort(
          (a, b) =>
            locked(a) - locked(b) ||
            lacking(a) - lacking(b) ||
            strength(b, filters.order) - strength(a, filters.order) ||
            a.name.localeCompare(b.name, language),
        ),
  };
}
