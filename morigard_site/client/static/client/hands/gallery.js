/** @import { Card, CardSet } from "../core/types.js" */
/** @import { Holdings } from "../core/catalog.js" */
/** @import { Child } from "../core/dom.js" */
import { fill, h, icon } from "../core/dom.js";
import { words } from "../i18n/collection.js";
import { common } from "../i18n/common.js";
import { cardFace, cardSilhouette } from "../ui/card.js";
import { lockReason, showCloseup } from "../ui/closeup.js";
import { button } from "../ui/controls.js";
import { cardFilters } from "./filters.js";

/** Any one set fits. A thousand cards at once would stall a phone. */
const PAGE_SIZE = 120;

/** The builder's cards to pick from, under their filters. @type {(holdings: Holdings, sets: CardSet[], onPick: (card: Card) => void, noteOn: (card: Card) => Child) => {element: HTMLElement, refresh: () => void, mark: (codes: string[]) => void}} */
export function cardGallery(holdings, sets, onPick, noteOn) {
  const [filters, gallery] = [cardFilters(holdings, sets, redraw), h("div", "gallery")];
  const more = button(common.showMore, () => showPage()[0].focus(), "small");
  /** @type {string[]} */
  let chosen = [];
  /** @type {Card[]} */
  let notShown = [];

  /** @param {Card} card */
  function pick(card) {
    const setName = sets.length > 1 ? sets.find(({ code }) => code === card.set)?.name : undefined;
    const note = lockReason(card, holdings, setName);
    if (!note) {
      const state = { "data-key": card.code, "aria-pressed": String(chosen.includes(card.code)) };
      return h("button", { class: "pick", ...state, onclick: () => onPick(card) }, cardFace(card), noteOn(card));
    }
    const missing = !holdings.owned.has(card.code);
    return h(
      "button",
      { class: "pick locked", title: note, onclick: () => showCloseup(card, { missing, note }) },
      missing ? cardSilhouette(card) : cardFace(card),
      h("small", "", icon("lock"), words.unlockedBy[card.tier]),
    );
  }

  function showPage() {
    const picks = notShown.splice(0, PAGE_SIZE).map(pick);
    gallery.append(...picks);
    more.hidden = !notShown.length;
    return picks;
  }

  function redraw(count = PAGE_SIZE) {
    notShown = filters.matching();
    fill(gallery, notShown.length ? notShown.splice(0, count).map(pick) : h("p", "quiet", words.noMatches));
    more.hidden = !notShown.length;
  }

  /** @param {string[]} codes */
  function mark(codes) {
    chosen = codes;
    for (const each of gallery.querySelectorAll("[aria-pressed]"))
      each.ariaPressed = String(chosen.includes(each.getAttribute("data-key") ?? ""));
  }

  /** Draw the cards as they are now, and keep the pages that are shown. */
  const refresh = () => redraw(Math.max(gallery.childElementCount, PAGE_SIZE));

  redraw();
  return { element: h("div", "panel stock", filters.element, gallery, more), refresh, mark };
}
