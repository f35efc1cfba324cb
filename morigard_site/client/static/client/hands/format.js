/** A season's format: the hands that the extended queue takes. The server has the last word. */
/** @import { Card, CardSet, QueueFormat } from "../core/types.js" */
/** @import { Holdings } from "../core/catalog.js" */
import { get } from "../core/api.js";
import { HAND_SIZE, SIDES } from "../core/constants.js";
import { h } from "../core/dom.js";
import { words } from "../i18n/format.js";

/** Null unless a season with a format is running. @returns {Promise<QueueFormat | null>} */
export async function loadFormat() {
  /** @type {QueueFormat} */
  const format = await get("/queue/format");
  return format.sets.length || format.budget !== null ? format : null;
}

/** @param {Card[]} cards */
const sumOf = (cards) => cards.flatMap((card) => SIDES.map((side) => card[side])).reduce((a, b) => a + b, 0);

/** @type {(format: QueueFormat, card: Card) => boolean} */
const allows = ({ sets }, card) => !sets.length || sets.includes(card.set);

/** A sentence for each thing that keeps these cards out of the queue. @type {(format: QueueFormat, cards: Card[]) => string[]} */
export function faultsOf(format, cards) {
  const barred = cards.filter((card) => !allows(format, card)).map(({ name }) => name);
  const excess = sumOf(cards) - (format.budget ?? Number.POSITIVE_INFINITY);
  return [
    barred.length > 0 && words.barred(barred.join(", ")),
    excess > 0 && words.excess(excess),
    cards.filter(({ tier }) => tier === "divine").length > format.max_divine && words.tooManyDivine,
  ].filter((fault) => fault !== false);
}

/** @type {(format: Pick<QueueFormat, "season_name" | "sets" | "budget">, sets: CardSet[]) => HTMLElement} */
export function formatRules({ season_name, sets: allowed, budget }, sets) {
  const names = allowed.map((code) => sets.find((set) => set.code === code)?.name ?? code);
  const rules = [budget !== null && words.budgetRule(budget), names.length > 0 && words.setsRule(names.join(", "))];
  return h("p", "quiet format-rules", [words.queueIn(season_name ?? ""), ...rules].filter(Boolean).join(" "));
}

/** How much of the budget the cards take, and whether they are legal once that is known. @type {(format: QueueFormat, cards: Card[]) => HTMLElement} */
export function gauge(format, cards) {
  const [{ budget }, sum] = [format, sumOf(cards)];
  const illegal = faultsOf(format, cards).length > 0;
  return h(
    "p",
    `gauge ${illegal ? "illegal" : ""}`,
    budget !== null && [
      h("progress", { max: budget, value: Math.min(sum, budget), "aria-hidden": "true" }),
      h(
        "span",
        "",
        `${words.budget}: ${words.spent(sum, budget)}`,
        sum !== budget && `, ${sum > budget ? words.over(sum - budget) : words.left(budget - sum)}`,
      ),
    ],
    (illegal || cards.length === HAND_SIZE) && h("strong", "", illegal ? words.illegal : words.legal),
  );
}

/** @type {(format: QueueFormat, cards: Card[]) => HTMLElement | false} */
export function formatWarning(format, cards) {
  const faults = faultsOf(format, cards);
  return faults.length > 0 && h("p", "caution", [...faults, words.stillFriendly].join(" "));
}

/** Says so if the player has cards, and no five of them are legal. @type {(format: QueueFormat, holdings: Holdings) => HTMLElement | false} */
export function noLegalHandNote(format, { cards, selectable }) {
  const allowed = cards.filter((card) => selectable.has(card.code) && allows(format, card));
  const lowest = allowed.sort((a, b) => sumOf([a]) - sumOf([b])).slice(0, HAND_SIZE);
  const hasNone = lowest.length < HAND_SIZE || faultsOf(format, lowest).length > 0;
  return selectable.size > 0 && hasNone && h("p", "caution format-rules", words.noLegalHand);
}

/** What the builder writes under a card. @type {(format: QueueFormat, card: Card) => HTMLElement | false} */
export function cardNote(format, card) {
  if (!allows(format, card)) return h("small", "barred", words.outOfSeason);
  return format.budget !== null && h("small", "", words.cardSum(sumOf([card])));
}
