/** @import { Booster, Card, CardSet } from "../core/types.js" */
/** @import { ScreenContext } from "../core/client-types.js" */

import { get } from "../core/api.js";
import { loadSets } from "../core/catalog.js";
import { BOOSTER_SIZE } from "../core/constants.js";
import { fill, find, h } from "../core/dom.js";
import { animate, burst, flip, motionPause } from "../core/motion.js";
import { fairnessBadge } from "../fairness/badge.js";
import { postDraw } from "../fairness/notes.js";
import { words } from "../i18n/shop.js";
import { cardBack, cardFace } from "../ui/card.js";
import { showCloseup } from "../ui/closeup.js";
import { button, heading, linkButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { sealedPack } from "../ui/pack.js";

/** Another device may have opened it since the screen was shown. @type {(id: string) => Promise<Booster>} */
async function draw(id) {
  /** @type {Booster} */
  const booster = await get(`/boosters/${id}`);
  if (booster.status === "opened") return booster;
  return postDraw(`/boosters/${id}/open`, {}, { set: booster.set, fresh: true });
}

/** @param {HTMLElement} pack */
async function tear(pack) {
  pack.classList.add("torn");
  burst(pack, 30, 240);
  await motionPause(750);
}

/** @type {(card: Card) => Promise<unknown>} */
function showDivineCard(card) {
  const stage = h("div", "radiance", cardFace(card));
  const dialog = openDialog(
    words.divine,
    "epiphany centred",
    h("p", "", words.completed[card.race]),
    stage,
    h("p", "lore", card.lore),
    h("form", { method: "dialog" }, h("button", { class: "button primary large", autofocus: true }, words.acceptGift)),
  );
  motionPause(1300).then(() => burst(stage, 60, 380));
  return new Promise((resolve) => dialog.addEventListener("close", resolve));
}

/** @param {Card} card */
const faceUp = (card) => h("button", { class: `drawn ${card.race}`, onclick: () => showCloseup(card) }, cardFace(card));

/** Five cards face down, for the player to turn. Resolves when all are up. @type {(spread: HTMLElement, actions: HTMLElement, cards: Card[]) => Promise<void>} */
function turnOver(spread, actions, cards) {
  return new Promise((resolve) => {
    let hidden = cards.length;
    const backs = cards.map((card, n) => {
      const back = h("button", { class: `drawn down ${card.race}`, "aria-label": words.turnCard(n + 1) }, cardBack());
      back.addEventListener(
        "click",
        async () => {
          await flip(back, () => fill(back, cardFace(card)));
          back.classList.remove("down");
          back.ariaLabel = null;
          back.addEventListener("click", () => showCloseup(card));
          burst(back, 18, 150);
          if (--hidden === 0) resolve();
        },
        { once: true },
      );
      return back;
    });
    fill(spread, backs);
    for (const [n, back] of backs.entries()) {
      const offset = n - (BOOSTER_SIZE - 1) / 2;
      const [translate, rotate] = [`${-offset * 105}% 20%`, `${offset * 14}deg`];
      animate(back, { translate: [translate, "0 0"], scale: [0.4, 1], rotate: [rotate, "0deg"] }, 700);
    }
    fill(
      actions,
      button(words.turnAll, async () => {
        for (const back of backs) {
          if (!back.matches(".down")) continue;
          back.click();
          await motionPause(320);
        }
      }),
    );
    backs[0].focus({ preventScroll: true });
  });
}

/** @param {ScreenContext} context */
export async function screen({ id, signal }) {
  /** @type {[Booster, CardSet[]]} */
  const [booster, sets] = await Promise.all([get(`/boosters/${id}`), loadSets()]);
  const set = sets.find(({ code }) => code === booster.set) ?? sets[0];
  const [title, shop] = sets.length > 1 ? [set.name, `/shop?set=${set.code}`] : [words.booster, "/shop"];
  const [spread, actions, lead] = [h("div", "spread"), h("div", "stack"), h("p", { role: "status" })];

  /** @param {Booster} opened */
  function showOpened(opened) {
    const wasLast = sets.length > 1 && opened.proof?.pool.length === BOOSTER_SIZE;
    fill(lead, wasLast ? words.lastOfSet : words.yoursNow);
    spread.append(...opened.rewards.map(faceUp));
    fill(
      actions,
      h("div", "row", linkButton(words.buildHand, "/hand", "primary"), linkButton(words.backToShop, shop)),
      fairnessBadge(opened),
    );
  }

  const pack = sealedPack(set);
  let opening = false;
  async function open() {
    if (opening) return;
    opening = true;
    pack.classList.add("trembling");
    /** @type {[Booster, void]} */
    const [opened] = await Promise.all([draw(id), motionPause(900)])
      .catch((error) => {
        opening = false;
        throw error;
      })
      .finally(() => pack.classList.remove("trembling"));
    await tear(pack);
    fill(lead, words.turnThem);
    await turnOver(spread, actions, opened.cards);
    for (const gift of opened.rewards) {
      await motionPause(900);
      if (!signal.aborted) await showDivineCard(gift);
    }
    showOpened(opened);
    find(actions, ".primary")?.focus({ preventScroll: true });
  }

  if (booster.status === "opened") {
    fill(spread, booster.cards.map(faceUp));
    showOpened(booster);
  } else {
    const opener = button(words.tearOpen, open, "primary large");
    pack.addEventListener("click", () => opener.click());
    fill(lead, words.sealedLead);
    fill(spread, pack);
    fill(actions, opener);
  }
  return h("div", "page opening centred", heading(title), lead, spread, actions);
}
