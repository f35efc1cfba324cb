/** @import { Card, CardSet, Side } from "../core/types.js" */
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

/** The builder's filters, and the cards that pass them, selectable ones first. @param {Holdings} holdings @param {CardSet[]} sets @param {() => void} onChange */
export function cardFilters(holdings, sets, onChange) {
  const filters = { name: "", race: "", set: "", order: "sum", locked: true };
  /** @param {keyof typeof filters} key */
  const setter = (key) => (/** @type {string | boolean} */ value) => {
    Object.assign(filters, { [key]: value });
    onChange();
  };
  const locked = (/** @type {Card} */ card) => Number(!holdings.selectable.has(card.code));
  const lacking = (/** @type {Card} */ card) => Number(!holdings.owned.has(card.code));
  /** @type {[string, string][]} */
  const setNames = sets.map(({ code, name }) => [code, name]);
  return {
    element: h(
      "div",
      "filters",
      h(
        "label",
        "field",
        h("span", "", words.search),
        h("input", { type: "search", oninput: (event) => setter("name")(event.target.value) }),
      ),
      sets.length > 1 && dropdown(words.set, [["", words.anySet], ...setNames], filters.set, setter("set")),
      dropdown(words.race, [["", words.anyRace], ...Object.entries(common.races)], filters.race, setter("race")),
      dropdown(words.order, Object.entries(words.orders), filters.order, setter("order")),
      checkbox(words.showLocked, filters.locked, setter("locked")),
    ),
    matching: () =>
      holdings.cards
        .filter(
          (card) =>
            searchKey(card.name).includes(searchKey(filters.name)) &&
            [card.race, ""].includes(filters.race) &&
            [card.set, ""].includes(filters.set) &&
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
