/** @import { Advice, Card, QueueFormat } from "../core/types.js" */
import { h } from "../core/dom.js";
import { number, percent } from "../core/language.js";
import { words } from "../i18n/collection.js";
import { common } from "../i18n/common.js";
import { formatWarning } from "./format.js";

const MAX_WEAK_SIDES = 3;
const MAX_DIVINE_IN_QUEUE = 1;

/** A note on a hand that the queue would refuse. @param {Card[]} cards @param {QueueFormat | null} format */
export function queueWarning(cards, format) {
  if (format) return formatWarning(format, cards);
  const divine = cards.filter(({ tier }) => tier === "divine");
  return divine.length > MAX_DIVINE_IN_QUEUE && h("p", "caution", words.tooManyDivine);
}

/** @type {(advice: Advice, byCode: Record<string, Card>) => HTMLElement[]} */
export function adviceNotes({ points, sectors, weak_sides }, byCode) {
  const weakest = weak_sides.toSorted((a, b) => b.beaten_by - a.beaten_by).slice(0, MAX_WEAK_SIDES);
  const items = weakest.map(({ card, side, beaten_by }) =>
    h("li", "", words.weakSide(byCode[card].name, common.sides[side], percent(beaten_by))),
  );
  const meanSectors = number(sectors.mean, { maximumFractionDigits: 1 });
  return [
    h(
      "div",
      "",
      h("p", "", h("strong", "figure", percent(points.mean)), words.pointsMean),
      h("p", "quiet", words.spread(percent(points.low), percent(points.high), meanSectors)),
    ),
    h("div", "", h("p", "", weakest.length ? words.weakSides : words.noWeakSides), h("ul", "quiet", items)),
  ];
}
