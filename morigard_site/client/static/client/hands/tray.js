/** @import { Card } from "../core/types.js" */
import { HAND_SIZE } from "../core/constants.js";
import { fill, find, h } from "../core/dom.js";
import { words } from "../i18n/collection.js";
import { cardFace } from "../ui/card.js";

/** The builder's five places. Pressing a card takes it out. @param {(card: Card) => void} onRemove */
export function handTray(onRemove) {
  const element = h("div", { class: "five", role: "group", "aria-label": words.yourHand, tabindex: -1 });

  /** @type {(card: Card | undefined, place: number) => HTMLElement} */
  const slot = (card, place) =>
    card
      ? h(
          "button",
          { class: "pick", "aria-label": words.remove(card.name), "data-key": place, onclick: () => onRemove(card) },
          cardFace(card),
        )
      : h("span", "slot");

  return {
    element,
    /** @param {Card[]} cards */
    show(cards) {
      const hadFocus = element.contains(document.activeElement);
      fill(
        element,
        Array.from({ length: HAND_SIZE }, (_, place) => slot(cards[place], place)),
      );
      // The focus stays in the same place, unless that is now empty.
      if (hadFocus && !element.contains(document.activeElement))
        (find(element, ".pick:last-of-type") ?? element).focus({ preventScroll: true });
    },
  };
}
