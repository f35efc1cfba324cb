/** @import { Card } from "../core/types.js" */
import { SIDES } from "../core/constants.js";
import { h, icon } from "../core/dom.js";
import { common } from "../i18n/common.js";

/** @typedef {"mine" | "theirs"} Owner */

/** What a screen reader says of a card. @param {Card} card */
export const describe = (card) =>
  [card.name, common.races[card.race], ...SIDES.map((side) => `${common.sides[side]} ${card[side]}`)].join(", ");

/** The stylesheet shrinks a name until its longest word fits. @param {Card} card */
function caption({ name }) {
  const element = h("span", "name", name);
  element.style.setProperty("--letters", String(Math.max(...name.split(/[\s-]/).map((word) => word.length))));
  return element;
}

/** Ownership shows as colour, and also as shape: round values and a shield, or pointed ones and swords. @type {(card: Card, owner?: Owner) => HTMLElement} */
export function cardFace(card, owner) {
  return h(
    "span",
    { class: `card ${card.race} ${card.tier} ${owner ?? ""}`, role: "img", "aria-label": describe(card) },
    h("span", "frame", h("img", { src: card.art, alt: "", draggable: "false" }), caption(card)),
    h("span", "emblem", icon(card.race)),
    owner && h("span", "allegiance", icon(owner === "mine" ? "shield" : "play")),
    SIDES.map((side) => h("b", `value ${side}`, card[side])),
  );
}

/** A card that the player has yet to find. @param {Card} card */
export function cardSilhouette(card) {
  // The built-in SVGs include a silhouette; uploaded art can only be dimmed.
  const drawn = card.art.includes("/catalog/art/") && card.art.endsWith(".svg");
  const image = drawn ? { src: `${card.art}#shade` } : { src: card.art, class: "dimmed" };
  return h(
    "span",
    { class: `card shade ${card.race} ${card.tier}`, role: "img", "aria-label": `${card.name}, ${common.missing}` },
    h("span", "frame", h("img", { ...image, alt: "", loading: "lazy" }), caption(card)),
  );
}

/** @param {Owner} [owner] */
export const cardBack = (owner) => h("span", `card back ${owner ?? ""}`, h("span", "frame"));
