/** @import { Advice, Card, Hand } from "../core/types.js" */
/** @import { ScreenContext } from "../core/client-types.js" */

import { ApiError, create, get, pollUntilReady, request } from "../core/api.js";
import { loadHoldings } from "../core/catalog.js";
import { HAND_SIZE } from "../core/constants.js";
import { fill, h, icon } from "../core/dom.js";
import { animate } from "../core/motion.js";
import { words } from "../i18n/collection.js";
import { cardFace, cardSilhouette } from "../ui/card.js";
import { lockReason, showCloseup } from "../ui/closeup.js";
import { button, heading, linkButton } from "../ui/controls.js";
import { field, form } from "../ui/form.js";
import { errorMessage, notify } from "../ui/notices.js";
import { adviceNotes } from "./advice.js";
import { cardFilters } from "./filters.js";

/** @param {ScreenContext} context */
export async function screen({ id, signal }) {
  const holdings = await loadHoldings();
  const { byCode, collection } = holdings;
  /** @type {Hand | null} */
  let saved = id ? await get(`/hands/${id}`) : null;
  let chosen = saved?.cards ?? [];
  const [slots, gallery] = [h("div", "five"), h("div", "gallery")];
  const advice = h("div", { class: "advice", role: "status" });
  const filters = cardFilters(holdings, showGallery);
  const nameForm = form(
    [field(words.handName, "name", { value: saved?.name ?? words.defaultName, maxlength: 60, autocomplete: "off" })],
    words.save,
    save,
  );

  /** @param {string[]} codes */
  function choose(codes) {
    chosen = codes;
    fill(
      slots,
      Array.from({ length: HAND_SIZE }, (_, n) => {
        const card = byCode[chosen[n]];
        return card
          ? h(
              "button",
              { class: "pick", "aria-label": words.remove(card.name), "data-key": n, onclick: () => toggle(card) },
              cardFace(card),
            )
          : h("span", "slot");
      }),
    );
    for (const pick of gallery.querySelectorAll("[aria-pressed]"))
      pick.ariaPressed = String(chosen.includes(pick.getAttribute("data-key") ?? ""));
    const nextStep = chosen.length < HAND_SIZE ? words.pickMore(HAND_SIZE - chosen.length) : words.saveForAdvice;
    fill(advice, h("p", "quiet", collection.selectable.length ? nextStep : words.needBooster));
  }

  /** @param {Card} card */
  function toggle({ code }) {
    if (chosen.includes(code)) return choose(chosen.filter((other) => other !== code));
    if (chosen.length === HAND_SIZE) return notify(words.handIsFull);
    choose([...chosen, code]);
    animate(slots.children[chosen.length - 1], { scale: [1.3, 1], opacity: [0, 1] }, 300);
    // On a phone the button that saves the hand is by now far up the page.
    if (chosen.length === HAND_SIZE) nameForm.scrollIntoView({ block: "nearest" });
  }

  /** @param {Card} card */
  function pick(card) {
    const note = lockReason(card, holdings);
    if (!note)
      return h(
        "button",
        {
          class: "pick",
          "data-key": card.code,
          "aria-pressed": String(chosen.includes(card.code)),
          onclick: () => toggle(card),
        },
        cardFace(card),
      );
    const missing = !collection.cards.includes(card.code);
    return h(
      "button",
      { class: "pick locked", title: note, onclick: () => showCloseup(card, { missing, note }) },
      missing ? cardSilhouette(card) : cardFace(card),
      h("small", "", icon("lock"), words.unlockedBy[card.tier]),
    );
  }

  function showGallery() {
    const cards = filters.matching();
    fill(gallery, cards.length ? cards.map(pick) : h("p", "quiet", words.noMatches));
  }

  /** @param {Hand} hand */
  async function advise({ id }) {
    const asked = chosen;
    const play = linkButton(words.playWith, `/play?hand=${id}`, "small primary");
    fill(advice, h("p", "quiet", words.advising), play);
    const notes = await pollUntilReady(`/hands/${id}/advice`, signal).then(
      (answer) => answer && adviceNotes(answer, byCode),
      (error) => h("p", "", errorMessage(error)),
    );
    if (asked === chosen) fill(advice, notes, play);
  }

  async function suggest() {
    fill(advice, h("p", "quiet", words.advising));
    /** @type {Advice | null} */
    const suggestion = await pollUntilReady("/hands/suggestion", signal).finally(() => choose(chosen));
    if (!suggestion) return;
    choose(suggestion.cards);
    fill(advice, adviceNotes(suggestion, byCode));
  }

  /** @param {Record<string, string>} values */
  async function save({ name }) {
    if (chosen.length < HAND_SIZE)
      throw new ApiError({ status: 400, code: "invalid", detail: words.pickMore(HAND_SIZE - chosen.length) });
    /** @type {Hand} */
    const hand = await (saved
      ? request("PATCH", `/hands/${saved.id}`, { name, cards: chosen })
      : create("/hands", { name, cards: chosen }));
    saved = hand;
    if (signal.aborted) return;
    history.replaceState(null, "", `#/hand/${hand.id}`);
    notify(words.saved);
    advise(hand);
  }

  showGallery();
  choose(chosen);
  if (saved) advise(saved);
  return h(
    "div",
    "page builder",
    heading(words.builder),
    h("div", "panel tray", slots),
    h(
      "div",
      "panel bench",
      nameForm,
      collection.selectable.length ? button(words.suggest, suggest) : linkButton(words.toShop, "/shop"),
      advice,
    ),
    h("div", "panel stock", filters.element, gallery),
  );
}
