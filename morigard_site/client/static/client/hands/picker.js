/** @import { Card, Hand } from "../core/types.js" */
import { everything } from "../core/api.js";
import { h } from "../core/dom.js";
import { recall } from "../core/storage.js";
import { menu } from "../ui/controls.js";
import { words } from "../words/collection.js";

/** The saved hand with these cards, or else the one last played. @type {(cards?: Card[]) => Promise<Hand | undefined>} */
export async function lastHand(cards) {
  /** @type {Hand[]} */
  const hands = await everything("/hands");
  return (
    hands.find((hand) => cards?.every(({ code }) => hand.cards.includes(code))) ??
    hands.find(({ id }) => id === recall("lastHand"))
  );
}

/** A choice between the saved hands and a dealt one. @param {string | null} [wanted] A hand's id. */
export async function handPicker(wanted) {
  /** @type {Hand[]} */
  const hands = await everything("/hands");
  let chosen = hands.find(({ id }) => id === (wanted ?? recall("lastHand"))) ?? hands.at(0);
  /** @type {[string, string][]} */
  const options = hands.map(({ id, name }) => [id, name]);
  const element = hands.length
    ? menu(words.yourHand, [...options, ["", words.dealtHand]], chosen?.id ?? "", (value) => {
        chosen = hands.find(({ id }) => id === value);
      })
    : h("p", "quiet", words.noHandsToPlay, " ", h("a", { href: "#/hand" }, words.newHand));
  return { element, hand: () => chosen };
}
