/** @import { Card, Hand } from "../core/types.js" */
import { getAll } from "../core/api.js";
import { h } from "../core/dom.js";
import { readStored } from "../core/storage.js";
import { words } from "../i18n/collection.js";
import { dropdown } from "../ui/controls.js";

/** The saved hand with these cards, or else the one last played. @type {(cards?: Card[]) => Promise<Hand | undefined>} */
export async function lastHand(cards) {
  /** @type {Hand[]} */
  const hands = await getAll("/hands");
  return (
    hands.find((hand) => cards?.every(({ code }) => hand.cards.includes(code))) ??
    hands.find(({ id }) => id === readStored("lastHand"))
  );
}

/** A choice between the saved hands and a dealt one. @param {string | null} [wanted] A hand's id. */
export async function handPicker(wanted) {
  /** @type {Hand[]} */
  const hands = await getAll("/hands");
  let chosen = hands.find(({ id }) => id === (wanted ?? readStored("lastHand"))) ?? hands.at(0);
  /** @type {[string, string][]} */
  const options = hands.map(({ id, name }) => [id, name]);
  const element = hands.length
    ? dropdown(words.yourHand, [...options, ["", words.dealtHand]], chosen?.id ?? "", (value) => {
        chosen = hands.find(({ id }) => id === value);
      })
    : h("p", "quiet", words.noHandsToPlay, " ", h("a", { href: "#/hand" }, words.newHand));
  return { element, hand: () => chosen };
}
