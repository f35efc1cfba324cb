/** @import { Booster, Card, Message } from "../core/types.js" */
import { getAll, hasErrorCode, postWithoutKey } from "../core/api.js";
import { fill, h, icon } from "../core/dom.js";
import { STAGES, setStage } from "../core/inbox.js";
import { dateTime } from "../core/language.js";
import { go } from "../core/router.js";
import { refreshQuietly } from "../core/session.js";
import { common } from "../i18n/common.js";
import { words } from "../i18n/inbox.js";
import { cardFace } from "../ui/card.js";
import { button, linkButton } from "../ui/controls.js";

/** @type {(coins: number, boosters: number, setName?: string) => string} */
const describe = (coins, boosters, setName) =>
  [coins && common.coins(coins), boosters && words.boosters(boosters) + (setName ? ` (${setName})` : "")]
    .filter(Boolean)
    .join(words.and);

/** @type {(label: string, card: Card) => HTMLElement} */
const captioned = (label, card) => h("figure", "", cardFace(card), h("figcaption", "quiet", label));

/** @param {Message["changed_cards"]} changes */
const changedCards = (changes) => [
  h(
    "div",
    "changes",
    changes.map(({ before, after }) =>
      h("div", "change", captioned(words.before, before), icon("forward"), captioned(words.after, after)),
    ),
  ),
  h("div", "row start", linkButton(words.toHands, "/hands", "small")),
];

/** Go to one of these that is still sealed, or else to the first. @type {(ids: string[], set: string | null) => Promise<void>} */
async function openOne(ids, set) {
  /** @type {Booster[]} */
  const boosters = await getAll(`/boosters?set=${set}`);
  const sealed = boosters.findLast(({ id, status }) => ids.includes(id) && status === "sealed");
  go(`/booster/${sealed?.id ?? ids[0]}`);
}

/** One message. `update` redraws its gift from a newer copy. @type {(message: Message, setNames: Record<string, string>) => {element: HTMLElement, update: (message: Message) => void}} */
export function messagePanel(message, setNames) {
  const { id, title, body, gift, changed_cards, created_at, expires_at } = message;
  const giftRow = h("div", { class: "gift", role: "status", tabindex: -1 });

  async function claim() {
    try {
      update(await postWithoutKey(`/inbox/${id}/claim`, {}));
    } catch (error) {
      if (hasErrorCode(error, "not_found")) setStage(id, STAGES.gone);
      throw error;
    }
    giftRow.focus({ preventScroll: true });
    setStage(id, STAGES.done);
    refreshQuietly();
  }

  /** @param {Message} newer */
  function update({ received }) {
    if (!gift || giftRow.classList.contains("claimed")) return;
    const setName = setNames[gift.set ?? ""];
    if (!received) {
      const offered = h("b", "", describe(gift.coins, gift.boosters, setName));
      if (!giftRow.firstChild) fill(giftRow, offered, button(words.claim, claim, "primary"));
      return;
    }
    const got = describe(received.coins, received.boosters.length, setName);
    giftRow.classList.add("claimed");
    fill(
      giftRow,
      h("span", "", got ? words.received(got) : words.claimed),
      received.boosters.length > 0 && button(words.open, () => openOne(received.boosters, gift.set), "small"),
      received.boosters.length < gift.boosters && h("small", "quiet", words.noRoom),
    );
  }

  update(message);
  const element = h(
    "article",
    "panel message",
    h("header", "", h("h2", { dir: "auto" }, title), !message.read && h("span", "new", words.isNew)),
    h(
      "small",
      "quiet",
      [dateTime(created_at), expires_at && words.until(dateTime(expires_at))].filter(Boolean).join(" · "),
    ),
    body && h("p", { dir: "auto" }, body),
    changed_cards.length > 0 && changedCards(changed_cards),
    gift && giftRow,
  );
  return { element, update };
}
