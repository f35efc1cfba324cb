/** @import { Card, Catalog, Hand } from "../core/types.js" */
/** @import { Child } from "../core/dom.js" */
import { ApiError, get, getAll } from "../core/api.js";
import { loadSets } from "../core/catalog.js";
import { fill, h } from "../core/dom.js";
import { readStored, writeStored } from "../core/storage.js";
import { words } from "../i18n/collection.js";
import { words as formatWords } from "../i18n/format.js";
import { words as lobbyWords } from "../i18n/lobby.js";
import { dropdown } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { faultsOf, formatRules, formatWarning, gauge, loadFormat } from "./format.js";

/** How a picker names a hand, and what it says under the chosen one. @typedef {{label: (hand: Hand) => string, note: (hand?: Hand) => Child}} Remarks */

/** A choice between the saved hands and a dealt one. @param {string | null} [wanted] A hand's id. */
export async function handPicker(wanted) {
  return pickerOf(await getAll("/hands"), wanted);
}

/** The same, saying which hands the season's format allows in the queue. @param {string | null} [wanted] */
export async function queueHandPicker(wanted) {
  const load = () => Promise.all([getAll("/hands"), loadRemarks()]);
  let [hands, remarks] = await load();
  let picker = pickerOf(hands, wanted, remarks);
  const element = h("div", "", picker.element);
  return {
    element,
    hand: () => picker.hand(),
    /** The hands, the format and the cards' values may change while the screen is open. A failure changes nothing shown. */
    async catchUp() {
      try {
        const before = remarks;
        [hands, remarks] = await load();
        if (!(remarks || before)) return;
        picker = pickerOf(hands, picker.hand()?.id ?? "", remarks);
        fill(element, picker.element);
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
      }
    },
  };
}

/** There are none without a format. @returns {Promise<Remarks | undefined>} */
async function loadRemarks() {
  const format = await loadFormat();
  if (!format) return;
  const [catalog, sets] = await Promise.all([/** @type {Promise<Catalog>} */ (get("/cards?set=all")), loadSets()]);
  const cardsOf = (/** @type {Hand} */ hand) => catalog.results.filter(({ code }) => hand.cards.includes(code));
  return {
    label: (hand) => (faultsOf(format, cardsOf(hand)).length ? formatWords.marked(hand.name) : hand.name),
    note: (hand) => [
      hand ? gauge(format, cardsOf(hand)) : h("p", "gauge", formatWords.dealtIsLegal),
      hand && formatWarning(format, cardsOf(hand)),
      formatRules(format, sets),
    ],
  };
}

/** @type {(hands: Hand[], wanted?: string | null, remarks?: Remarks) => {element: HTMLElement, hand: () => Hand | undefined}} */
function pickerOf(hands, wanted, remarks) {
  /** A hand's id, or "" for dealt cards. */
  let chosen = wanted ?? readStored("lastHand");
  const isGone = chosen !== "" && !hands.some(({ id }) => id === chosen);
  if (isGone) chosen = hands.at(0)?.id ?? "";
  /** @type {[string, string][]} */
  const options = hands.map((hand) => [hand.id, remarks?.label(hand) ?? hand.name]);
  const hand = () => hands.find(({ id }) => id === chosen);
  const note = h("div", { class: "stack", role: "status" }, remarks?.note(hand()));
  const element = h(
    "div",
    "stack picker",
    wanted && isGone && h("p", "problem", lobbyWords.handDeleted),
    hands.length
      ? dropdown(words.yourHand, [...options, ["", words.dealtHand]], chosen, (value) => {
          chosen = value;
          writeStored("lastHand", value);
          fill(note, remarks?.note(hand()));
        })
      : h("p", "quiet", words.noHandsToPlay, " ", h("a", { href: "#/hand" }, words.newHand)),
    remarks && note,
  );
  return { element, hand };
}

/**
 * Find the saved hand with the cards that the player brought before, or ask if it has been edited or deleted since.
 * Without `cards` the player was dealt, and is again. Null if the player cancels.
 * @type {(cards?: Card[] | null) => Promise<{hand?: Hand} | null>}
 */
export async function sameHandOrAsk(cards) {
  if (!cards) return {};
  /** @type {Hand[]} */
  const hands = await getAll("/hands");
  const same = hands.find((hand) => cards.every(({ code }) => hand.cards.includes(code)));
  if (same) return { hand: same };
  const picker = pickerOf(hands);
  const dialog = openDialog(
    lobbyWords.whichHand,
    "",
    h("p", "", lobbyWords.handChanged),
    picker.element,
    h(
      "form",
      { method: "dialog", class: "row" },
      h("button", { class: "button primary", value: "yes" }, lobbyWords.play),
    ),
  );
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  return dialog.returnValue === "yes" ? { hand: picker.hand() } : null;
}
