/** @import { Card, Hand } from "../core/types.js" */
import { getAll } from "../core/api.js";
import { h } from "../core/dom.js";
import { readStored, writeStored } from "../core/storage.js";
import { words } from "../i18n/collection.js";
import { words as lobbyWords } from "../i18n/lobby.js";
import { dropdown } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";

/** A choice between the saved hands and a dealt one. @param {string | null} [wanted] A hand's id. */
export async function handPicker(wanted) {
  return pickerOf(await getAll("/hands"), wanted);
}

/** @type {(hands: Hand[], wanted?: string | null) => {element: HTMLElement, hand: () => Hand | undefined}} */
function pickerOf(hands, wanted) {
  /** A hand's id, or "" for dealt cards. */
  let chosen = wanted ?? readStored("lastHand");
  const isGone = chosen !== "" && !hands.some(({ id }) => id === chosen);
  if (isGone) chosen = hands.at(0)?.id ?? "";
  /** @type {[string, string][]} */
  const options = hands.map(({ id, name }) => [id, name]);
  const element = h(
    "div",
    "stack picker",
    wanted && isGone && h("p", "problem", lobbyWords.handDeleted),
    hands.length
      ? dropdown(words.yourHand, [...options, ["", words.dealtHand]], chosen, (value) => {
          chosen = value;
          writeStored("lastHand", value);
        })
      : h("p", "quiet", words.noHandsToPlay, " ", h("a", { href: "#/hand" }, words.newHand)),
  );
  return { element, hand: () => hands.find(({ id }) => id === chosen) };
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
