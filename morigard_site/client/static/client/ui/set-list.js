/** @import { CardSet, Collection } from "../core/types.js" */
/** @import { Child } from "../core/dom.js" */
import { BASE_SET, RACES } from "../core/constants.js";
import { h, icon } from "../core/dom.js";
import { words } from "../i18n/sets.js";
import { sealedPack } from "./pack.js";

/** Counts as the album does, with the divine cards. @type {(set: CardSet, collection: Collection) => {owned: number, total: number}} */
function cardCount({ code, cards }, { sets, races }) {
  // A set that was released a moment ago may be missing from the collection.
  const { owned, total } = sets?.find((progress) => progress.code === code) ?? { owned: 0, total: cards };
  if (code !== BASE_SET) return { owned, total };
  return { owned: owned + RACES.filter((race) => races[race].divine).length, total: total + RACES.length };
}

/**
 * A link to each set, with the player's progress.
 * @param {CardSet[]} sets
 * @param {Collection} collection Of all sets.
 * @param {string} path The screen that shows one set.
 * @param {(set: CardSet) => Child} [details]
 */
export function setList(sets, collection, path, details) {
  const items = sets.map((set) => {
    const { owned, total } = cardCount(set, collection);
    const text = h(
      "div",
      "",
      h("h2", "", set.name),
      h("progress", { value: owned, max: total, "aria-hidden": "true" }),
      h("p", "quiet", owned === total && icon("check"), words.cardsOf(owned, total)),
      details?.(set),
    );
    const link = { class: "panel set", href: `#${path}?set=${set.code}`, "data-key": `set ${set.code}` };
    return h("li", "", h("a", link, sealedPack(set), text));
  });
  return h("ul", "sets", items);
}

/** The way back from one set to the list. @param {string} path */
export const toAllSets = (path) =>
  h("a", { class: "all-sets", href: `#${path}`, "data-key": "all sets" }, icon("back"), words.allSets);
